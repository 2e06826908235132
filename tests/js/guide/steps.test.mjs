import assert from "node:assert/strict";
import { test } from "node:test";
import { STEPS } from "../../../frontend/static/js/guide/steps.js";
import { play, positionFrom } from "../../../frontend/static/js/rules/position.js";

test("every task is a legal move, and together they show each kind", () => {
  const kinds = new Set();
  for (const { layout, asks, line } of STEPS) {
    let position = positionFrom(layout);
    assert.equal(asks.length, line.length);
    for (const move of line) {
      position = play(position, move);
      kinds.add(move.replace(/\d/g, "") + (position.last.count > 1 ? " many" : ""));
    }
  }
  assert.deepEqual([...kinds].sort(), ["deal many", "t-f", "t-s many", "t-t", "t-t many"]);
});
