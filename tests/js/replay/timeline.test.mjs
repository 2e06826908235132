import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { indexAt, interleave, Timeline } from "../../../frontend/static/js/replay/timeline.js";
import { numberedDeck } from "../../../frontend/static/js/rules/deals.js";

const lines = new URL("../../support/winning_lines.json", import.meta.url);
const WIN = JSON.parse(readFileSync(lines, "utf8")).numbered["1"].split(" ");

function timeline(...steps) {
  const actions = steps.map(([text, seconds]) =>
    ["undo", "resign", "close"].includes(text)
      ? { type: text, move: null, seconds }
      : { type: "move", move: text, seconds },
  );
  return new Timeline({ rules: "standard-1", deck: numberedDeck("1"), actions });
}

test("a winning game ends with every card home, and its chart rises to there", () => {
  const game = timeline(...WIN.map((move, index) => [move, index + 1]));
  assert.equal(game.frames.at(-1).cardsHome, 104);
  const points = game.homePoints();
  assert.deepEqual(points[0], [0, 0]);
  assert.deepEqual(points.at(-1), [WIN.length, 104]);
  assert.equal(points.length, 1 + WIN.filter((move) => /-[fs]/.test(move)).length);
});

test("an undo brings back the position, and its move still counts", () => {
  const game = timeline(["t5-t6", 1], ["deal", 2], ["undo", 3], ["resign", 9]);
  assert.deepEqual(game.sceneAt(3), game.sceneAt(1));
  assert.equal(game.frames[4].moves, 2);
  assert.equal(game.describe(3), "Undid the deal.");
  assert.match(game.describe(1), /from column 5 to column 6/);
  assert.deepEqual(game.sceneAt(0).options, []);
});

test("a game with a prefix starts after it, and counts its moves from there", () => {
  const whole = timeline(...WIN.map((move) => [move, 1]));
  const prefix = WIN.slice(0, -3);
  const actions = WIN.slice(-3).map((move) => ({ type: "move", move, seconds: 1 }));
  const game = new Timeline({ rules: "standard-1", deck: numberedDeck("1"), prefix, actions });
  assert.deepEqual(game.sceneAt(0), { ...whole.sceneAt(prefix.length), last: null });
  assert.equal(game.describe(0), "The game starts here.");
  assert.deepEqual([game.frames[3].moves, game.frames[3].cardsHome], [3, 104]);
});

test("a time shows the last action made by then", () => {
  const game = timeline(["t5-t6", 1], ["deal", 2], ["deal", 2]);
  const shown = [-1, 0, 0.9, 1, 2, 99].map((seconds) => indexAt(game.times, seconds));
  assert.deepEqual(shown, [0, 0, 0, 1, 3, 3]);
});

test("games share one clock, each in its own order", () => {
  const steps = interleave([timeline(["deal", 1], ["deal", 4]), timeline(["t5-t6", 2])]);
  assert.deepEqual(steps, [
    { seconds: 0, game: null, indexes: [0, 0] },
    { seconds: 1, game: 0, indexes: [1, 0] },
    { seconds: 2, game: 1, indexes: [1, 1] },
    { seconds: 4, game: 0, indexes: [2, 1] },
  ]);
});
