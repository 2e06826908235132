import assert from "node:assert/strict";
import test from "node:test";
import { shareText } from "../../../frontend/static/js/daily/result-words.js";

const result = { day: "2026-03-01", cards_home: 51, moves: 1, seconds: 754.9, clubs: [] };

test("a shared result has a square for each thirteen cards, and the UTC date in any zone", () => {
  process.env.TZ = "America/Los_Angeles";
  assert.deepEqual(shareText(result, "https://example.org").split("\n"), [
    "Rouge et Noir daily, 1 March 2026",
    "🟥⬛🟥🟨⬜⬜⬜⬜ 51/104 home",
    "1 move in 12:34",
    "https://example.org/daily",
  ]);
});

test("a win fills every square", () => {
  const text = shareText({ ...result, cards_home: 104 }, "");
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

test("it has the streak, and the place among friends or else everyone, but no club's name", () => {
  const club = (name, of) => ({ id: name, name, place: { rank: 2, of } });
  const line = (more) =>
    shareText({ ...result, streak: 3, place: { rank: 9, of: 40 }, ...more }, "")
      .split("\n")
      .at(-2);
  assert.equal(line({}), "🔥 3-day streak · 9th of 40");
  assert.equal(line({ clubs: [club("Alone", 1)] }), "🔥 3-day streak · 9th of 40");
  assert.equal(
    line({ clubs: [club("Alone", 1), club("Secret", 6)] }),
    "🔥 3-day streak · 2nd of 6 in my club",
  );
  assert.equal(line({ place: { rank: 1, of: 1 } }), "🔥 3-day streak");
  assert.equal(line({ streak: 0 }), "9th of 40");
});
