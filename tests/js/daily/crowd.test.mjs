import assert from "node:assert/strict";
import test from "node:test";
import { tellCrowd } from "../../../frontend/static/js/daily/result.js";

const board = { kind: "day", sealed: false, total: 4, average: 40.6, me: null, would_place: null };
const me = { percentile: 75 };
const would_place = { rank: 1 };

test("a player is told their percentile, and a guest only the average", () => {
  assert.equal(tellCrowd({ ...board, me }), "That is in the 75th percentile. Average: 41 home.");
  assert.equal(tellCrowd({ ...board, would_place, total: 1 }), "Average: 41 home.");
  assert.equal(tellCrowd(board), "");
});

test("the first of a day is told so, until nobody else can come", () => {
  const alone = "Nobody else is in the table yet.";
  assert.equal(tellCrowd({ ...board, me, total: 1 }), alone);
  assert.equal(tellCrowd({ ...board, would_place, total: 0 }), alone);
  assert.equal(tellCrowd({ ...board, me, total: 1, sealed: true }), "");
});
