import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { writeRecord } from "../../../frontend/static/js/coach/record.js";
import { bandsOf, nameMove, summarise } from "../../../frontend/static/js/coach/words.js";
import { deal } from "../../../frontend/static/js/rules/position.js";

test("a guest's record is the engine's, to the byte", () => {
  const frozen = readFileSync(new URL("../../engine/record-v1.txt", import.meta.url), "utf8");
  const moves = frozen.split("\n").slice(5, -2).join(" ").split(" ");
  const save = { deal: "1", rules: "standard-1", moves, aids: ["undo", "hint"] };
  assert.equal(writeRecord(save), frozen);
});

const review = (changes) => ({
  verdicts: ["winnable", "unknown", "lost"],
  last_winnable: 0,
  line: ["deal"],
  first_lost: 2,
  why_lost: "No Ace.",
  mistake: null,
  ...changes,
});

test("a move is said to have lost the game only with proof", () => {
  const proved = summarise(review({ mistake: { position: 0, proved: true } }));
  assert.equal(proved.headline, "Move 1 lost the game");
  const unproved = summarise(review({ mistake: { position: 0, proved: false } }));
  assert.equal(unproved.headline, "No win was found after move 1");
  assert.match(unproved.detail, /not ruled out\. After move 2 it was lost\. No Ace\./);
});

test("a review that blames no move says why", () => {
  const headline = (changes) => summarise(review(changes)).headline;
  assert.equal(headline({ last_winnable: 2, line: [] }), "A win");
  assert.equal(headline({ last_winnable: 2 }), "It can still be won");
  assert.equal(headline({ last_winnable: null }), "No win was found");
  assert.equal(headline({ last_winnable: null, first_lost: 0 }), "This deal cannot be won");
});

test("the bands cover the game, and a single position has width", () => {
  const bands = bandsOf(["winnable", "winnable", "unknown", "lost"]);
  assert.deepEqual(
    bands.map(({ from, to, label }) => [from, to, label]),
    [
      [0, 1.5, "Winnable"],
      [1.5, 2.5, "Not known"],
      [2.5, 3, "Lost"],
    ],
  );
});

test("a move is named by its cards", () => {
  assert.equal(nameMove(deal("1"), "deal"), "Deal a row");
  assert.match(nameMove(deal("1"), "t5-t6"), /^Move the \S+ in column 5 onto the \S+$/);
  assert.equal(nameMove(deal("212"), "t5-f3"), "Send the A♥ in column 5 home");
});
