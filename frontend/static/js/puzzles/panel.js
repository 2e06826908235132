/** The words and buttons above a puzzle's board, in the markup of puzzles/puzzle.html. */

import { el, find, setText } from "../site/dom.js";
import { formatDate, formatNumber } from "../site/format.js";
import { describeStep } from "../table/narration.js";
import { gettext, ngettext } from "../words/i18n.js";
import { after, verdictOn } from "./goals.js";

/**
 * @typedef {object} State
 * @property {import("./referees.js").Attempt} attempt
 * @property {"first" | "again" | "answer"} phase
 * @property {string[]} moves Those on the board.
 * @property {string[]} answer Empty until it is shown.
 * @property {boolean} unsent Whether the last moves failed to reach the server.
 */

/** @param {string} name */
export const part = (name) => find(`[data-puzzle="${name}"]`);

/** @param {State} state @param {(played: number) => void} onStep Goes to a move of the answer. */
export function drawPanel(state, onStep) {
  const root = find(".puzzle");
  const { attempt, phase, moves, unsent } = state;
  const { puzzle, result } = attempt;
  const verdict = verdictOn(puzzle, moves);
  const isOver = phase === "first" ? !!result : verdict !== null;
  const ending = verdict ? "solved" : "failed";
  root.dataset.state = phase === "answer" ? phase : isOver ? ending : "playing";
  setText(part("task"), taskOf(puzzle));
  setText(part("text"), textOf(state, verdict));
  part("facts").replaceChildren(...factsOf(attempt));
  drawSteps(state, onStep);
  const hadFocus = root.contains(document.activeElement) && document.activeElement;
  part("resend").hidden = !unsent;
  part("answer").hidden = phase === "answer" || unsent || verdict === true;
  part("again").hidden = !result || (phase !== "answer" && (!moves.length || !!verdict));
  part("next").hidden = !result;
  part("share").hidden = false;
  if (hadFocus instanceof HTMLElement && hadFocus.hidden && result) part("next").focus();
}

/**
 * A dot for each move, which in the answer is a button that goes to it.
 * @param {State} state @param {(played: number) => void} onStep
 */
function drawSteps({ attempt: { puzzle }, phase, moves }, onStep) {
  const host = part("steps");
  const kind = `${phase === "answer"} ${puzzle.length}`;
  if (host.dataset.kind !== kind) {
    host.dataset.kind = kind;
    const indexes = Array.from({ length: puzzle.length }, (_, index) => index);
    /** @param {number} index */
    const button = (index) => {
      const label = gettext("Move %(number)s of the answer", { number: index + 1 });
      const onclick = () => onStep(index);
      return el("button", { type: "button", "aria-label": label, onclick }, index + 1);
    };
    host.replaceChildren(...indexes.map(phase === "answer" ? button : () => el("i")));
  }
  for (const [index, step] of [...host.children].entries()) {
    step.toggleAttribute("data-played", index < moves.length);
    if (phase === "answer") step.setAttribute("aria-current", String(index === moves.length));
  }
}

/** @param {State} state @param {boolean | null} verdict */
function textOf({ attempt: { puzzle, result }, phase, moves, answer, unsent }, verdict) {
  if (unsent) return gettext("Your moves have not reached the server. They are kept here.");
  if (phase === "answer") {
    if (moves.length === answer.length) return gettext("That is the answer.");
    const { view, step } = after(puzzle, answer.slice(0, moves.length + 1));
    const move = step ? describeStep(after(puzzle, moves).view, view, step) : "";
    return gettext("The answer: %(move)s", { move });
  }
  if (phase === "first" && !result && verdict !== null) return gettext("Checking…");
  if (verdict) {
    return result?.solved ? gettext("Solved!") : gettext("That’s it. Only the first try counts.");
  }
  const left = puzzle.length - moves.length;
  if (verdict === false) {
    return left
      ? gettext("Not solved: no move is left to make.")
      : gettext("Not solved: out of moves.");
  }
  if (moves.length) return ngettext("%(count)s move left.", "%(count)s moves left.", left);
  return phase === "again" ? gettext("This try does not count.") : adviceOn(puzzle);
}

/** @param {import("./referees.js").Attempt} attempt */
function factsOf({ puzzle, result, player }) {
  const { my_game: game, rated } = puzzle;
  /** @type {(string | Node)[][]} */
  const facts = [];
  if (game) {
    const date = formatDate(game.played_on, { dateStyle: "medium", timeZone: "UTC" });
    facts.push([el("a", { href: game.url }, gettext("Missed in your game of %(date)s", { date }))]);
  } else if (player) {
    facts.push([recordOf(player), ...changeOf(result?.gain ?? null)]);
  } else if (rated) {
    facts.push([gettext("Your first try at each puzzle is rated.")]);
  }
  if (result?.rating) facts.push([gettext("Puzzle: %(rating)s", { rating: `${result.rating}` })]);
  if (!rated && document.body.hasAttribute("data-signed-in")) facts.push([gettext("Unrated")]);
  return facts.map((parts) => el("span", null, parts));
}

/** @param {number | null} gain */
function changeOf(gain) {
  if (gain === null) return [];
  const signed = formatNumber(gain, { signDisplay: "always" });
  return [" ", el("b", { class: gain < 0 ? "loss" : "gain" }, signed)];
}

/** @param {{goal: import("./goals.js").Goal, length: number}} puzzle */
export function taskOf({ goal, length }) {
  if (goal === "turn") {
    return ngettext("Turn a card in %(count)s move", "Turn a card in %(count)s moves", length);
  }
  if (goal === "empty") {
    return ngettext(
      "Empty a column in %(count)s move",
      "Empty a column in %(count)s moves",
      length,
    );
  }
  return ngettext(
    "Send a run home in %(count)s move",
    "Send a run home in %(count)s moves",
    length,
  );
}

/** @param {import("./goals.js").Puzzle} puzzle */
function adviceOn({ goal, view }) {
  if (goal === "turn") return gettext("Uncover any face-down card. Plan first: there is no undo.");
  if (goal === "run") return gettext("Build King to Ace, then send it up. There is no undo.");
  return view.columns.some(({ up }) => up.length === 0)
    ? gettext("End with more empty columns than now. There is no undo.")
    : gettext("Any column will do. Plan first: there is no undo.");
}

/** Why a move that the rules allow is not played. @param {string} from */
export function whyNotHere(from) {
  return from === "stock"
    ? gettext("No row is dealt in a puzzle.")
    : gettext("That would turn a card. This puzzle is solved without turning one.");
}

/** @param {import("./referees.js").PlayerRecord} record */
export function recordOf({ rating, provisional, tried, solved }) {
  if (rating === undefined) {
    return ngettext("%(count)s of %(tried)s solved", "%(count)s of %(tried)s solved", solved, {
      tried: formatNumber(tried),
    });
  }
  const values = { rating: String(rating) };
  return provisional
    ? gettext("Your rating: %(rating)s (provisional)", values)
    : gettext("Your rating: %(rating)s", values);
}
