import assert from "node:assert/strict";
import test from "node:test";
import { shareText } from "../../../frontend/static/js/daily/result.js";

const result = { day: "2026-03-01", won: false, cards_home: 51, moves: 1, seconds: 754.9 };

test("a shared result has a square for each thirteen cards, and the UTC date in any zone", () => {
  process.env.TZ = "America/Los_Angeles";
  assert.deepEqual(shareText(result, "https://example.org").split("\n"), [
    "Rouge et Noir daily, 1 March 2026",
    "🟥⬛🟥🟨⬜⬜⬜⬜ 51/104 home",
    "1 move in 12:34",
    "https://example.org/daily/2026-03-01",
  ]);
});

test("a win fills every square", () => {
  const text = shareText({ ...result, won: true, cards_home: 104 }, "");
  assert.match(text, /^(🟥⬛){4} 104\/104 home 🏆$/mu);
});

test("the squares alone tell 9 cards from none, and 103 from a win", () => {
  const squares = (cards_home) => shareText({ ...result, cards_home }, "").match(/\n(\S+)/u)[1];
  assert.deepEqual([0, 9, 13, 103, 104].map(squares), [
    "⬜⬜⬜⬜⬜⬜⬜⬜",
    "🟨⬜⬜⬜⬜⬜⬜⬜",
    "🟥⬜⬜⬜⬜⬜⬜⬜",
    "🟥⬛🟥⬛🟥⬛🟥🟨",
    "🟥⬛🟥⬛🟥⬛🟥⬛",
  ]);
});
