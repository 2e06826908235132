import assert from "node:assert/strict";
import test from "node:test";
import { cardName } from "../../../frontend/static/js/rules/card-words.js";
import { deal, play } from "../../../frontend/static/js/rules/position.js";
import { predict, withLegal } from "../../../frontend/static/js/rules/view.js";
import {
  describeReveals,
  describeStanding,
  describeStep,
  describeUndo,
} from "../../../frontend/static/js/table/narration.js";
import { readShorthand } from "../../../frontend/static/js/table/typed-moves.js";

const RULES = "standard-1";

function viewWith(...columns) {
  const all = [...columns, ...Array(10 - columns.length).fill({ down: 0, up: [] })];
  return withLegal({ columns: all, stock: 0, foundations: [[], [], [], []], sequences: [] }, RULES);
}

function spoken(before, move) {
  const { view, step } = predict(before, move, RULES);
  return describeStep(before, view, step);
}

test("a move names its cards, its piles and a column that it empties", () => {
  const view = viewWith(
    { down: 0, up: ["7H", "6S"] },
    { down: 0, up: ["8C"] },
    { down: 2, up: ["AS"] },
  );
  assert.equal(
    spoken(view, "t1-t2"),
    "7 of hearts and 1 more from column 1 to column 2. Column 1 is empty.",
  );
  assert.equal(spoken(view, "t3-f2"), "Ace of spades from column 3 to foundation 2.");
  assert.equal(describeUndo({ move: "t3-f2" }), "Undid the move from column 3 to foundation 2.");
});

test("a turned card is spoken once: with its move if known, or else when the server names it", () => {
  const start = deal("1");
  const after = play(start, "t5-t6");
  const turned = `Column 5 shows the ${cardName(after.view.columns[4].up[0])}.`;
  assert.ok(describeStep(start.view, after.view, after.last).endsWith(turned));
  assert.equal(describeReveals(predict(start.view, "t5-t6", RULES).view, after.view), turned);
  assert.equal(describeReveals(after.view, after.view), "");
});

test("the last row names only its seven cards", () => {
  let position = deal("1");
  for (let row = 0; row < 6; row++) position = play(position, "deal");
  const after = play(position, "deal");
  const words = describeStep(position.view, after.view, after.last);
  assert.match(words, /^Dealt a row, 0 rows left\. Column 1 shows/);
  assert.equal(words.match(/shows/g).length, 7);
});

test("the standing counts what a sighted player sees at a glance", () => {
  assert.equal(
    describeStanding({ view: deal("1").view, cardsHome: 0, moves: 1 }),
    "0 of 104 cards home, 28 face down, 7 rows left, 1 move made.",
  );
});

test("typed moves are read as people type them", () => {
  const readings = {
    "t3-t7": ["3 7", "3-7", "t3t7", "T3 T7", "3 to 7", "3,7", "3 → 7", "t3–t7", "３ ７", " t3-t7 "],
    "t10-t1": ["10 1"],
    "t1-t10": ["1 10"],
    "t4-f3": ["4f", "4 F", "4 f3", "t4-f"],
    "t4-s": ["4s", "4 s"],
    deal: ["d", "Deal"],
  };
  for (const [move, texts] of Object.entries(readings)) {
    for (const text of texts) assert.equal(readShorthand(text, ["t4-t1", "t4-f3"]), move, text);
  }
});

test("what is not a move is refused, not guessed at", () => {
  for (const text of ["110", "37", "11 2", "3 f5", "3", "f1 3"]) {
    assert.throws(() => readShorthand(text, []), /is not a move/, text);
  }
  assert.throws(() => readShorthand("1 f", ["t10-f1"]), /No upward foundation .* column 1\./);
});
