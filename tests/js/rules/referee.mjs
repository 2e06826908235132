// Answers test_agreement.py: reads its questions as JSON, and writes what the browser's rules say.
import { readFileSync } from "node:fs";
import { parseDealNumber } from "../../../frontend/static/js/rules/deals.js";
import { parseMove } from "../../../frontend/static/js/rules/moves.js";
import { deal, play } from "../../../frontend/static/js/rules/position.js";
import { parseRules } from "../../../frontend/static/js/rules/profiles.js";
import { whyNot } from "../../../frontend/static/js/rules/scene.js";
import { unplay } from "../../../frontend/static/js/rules/view.js";

const orMessage = (parse) => (text) => {
  try {
    return parse(text);
  } catch (error) {
    return error.message;
  }
};

function game({ start, turns }) {
  const { rules } = start;
  let position = start;
  return turns.map(({ tried, move }) => {
    const reasons = tried.map((other) => whyNot(position.view, rules, other));
    position = play(position, move);
    const { view, last } = position;
    return { reasons, view, last, undone: unplay(view, last, rules) };
  });
}

const ANSWERS = {
  game,
  deal,
  dealNumber: orMessage(parseDealNumber),
  move: orMessage(parseMove),
  rules: orMessage(parseRules),
};
const { kind, questions } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(questions.map((question) => ANSWERS[kind](question))));
