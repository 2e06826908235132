import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answerTo, verdictOn } from "../../../frontend/static/js/puzzles/goals.js";
import { entryFrom } from "../../../frontend/static/js/puzzles/referees.js";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const puzzles = JSON.parse(read("frontend/static/js/puzzles/puzzles.json")).map(
  (row) => entryFrom(row).puzzle,
);
const lines = read("games/puzzles/shipped.jsonl").trim().split("\n").map(JSON.parse);

test("the browser takes the server's solution to every puzzle, and not a move sooner", () => {
  assert.equal(puzzles.length, lines.length);
  for (const [index, { solution }] of lines.entries()) {
    assert.equal(verdictOn(puzzles[index], solution.slice(0, -1)), null);
    assert.equal(verdictOn(puzzles[index], solution), true);
  }
});

test("the browser finds an answer by itself, and none that is shorter", () => {
  for (const puzzle of puzzles.filter((_, index) => index % 20 === 0)) {
    const answer = answerTo(puzzle);
    assert.equal(answer.length, puzzle.length, puzzle.id);
    assert.equal(verdictOn(puzzle, answer), true);
  }
});
