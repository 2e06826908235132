import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { allowedMoves } from "../../../frontend/static/js/puzzles/goals.js";
import { BrowserReferee } from "../../../frontend/static/js/puzzles/referees.js";
import { freshStorage } from "../storage.mjs";

globalThis.fetch = async (file) => new Response(readFileSync(file));
const source = new URL("../../../games/puzzles/shipped.jsonl", import.meta.url);
const lines = readFileSync(source, "utf8").trim().split("\n").map(JSON.parse);
const shipped = ({ id }) => lines.find((line) => line.id === id);

/** The difficulty of the puzzle that comes after fifteen. */
async function levelAfter(solves) {
  const referee = new BrowserReferee(null);
  for (let count = 0; count < 15; count += 1) {
    const { puzzle } = await referee.next();
    await referee.play(puzzle, solves ? shipped(puzzle).solution : [], !solves);
  }
  const { puzzle, player } = await referee.next();
  assert.deepEqual(player, { tried: 15, solved: solves ? 15 : 0 });
  return shipped(puzzle).difficulty;
}

test("puzzles grow harder for a visitor who solves them, even with no storage", async () => {
  freshStorage();
  const failing = await levelAfter(false);
  freshStorage().state = "blocked";

  assert.ok((await levelAfter(true)) > failing + 5);
});

test("a second tab gets the same puzzle, and no second try", async () => {
  freshStorage();
  const [one, other] = [new BrowserReferee(null), new BrowserReferee(null)];
  const { puzzle } = await one.next();
  const { solution } = shipped(puzzle);
  const wrong = allowedMoves(puzzle, puzzle.view).find((move) => move !== solution[0]);
  assert.equal((await other.next()).puzzle.id, puzzle.id);

  await one.play(puzzle, wrong ? [wrong] : [], true);

  assert.equal((await other.play(puzzle, solution, false)).result.solved, false);
});

test("a damaged save does not stop play", async () => {
  const [{ id, solution }] = lines;
  const illegal = { version: 1, level: 4, tries: { [id]: { moves: ["t1-t1"], solved: null } } };
  for (const text of ["{", '{"version": 1}', JSON.stringify(illegal)]) {
    freshStorage().items.set("rouge-noir.puzzles", text);
    const referee = new BrowserReferee(null);
    const { puzzle } = await referee.open(id);

    assert.ok((await referee.play(puzzle, solution, false)).result.solved);
  }
});
