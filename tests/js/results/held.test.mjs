import assert from "node:assert/strict";
import test from "node:test";
import { tellHeld, tellResult } from "../../../frontend/static/js/results/result.js";

const held = { status: "won", score: { cards_home: 104 }, held: true };

test("a held win claims no place, and says whom to ask", () => {
  const { headline, reason } = tellResult({ ...held, place: { rank: 1, of: 2, final: true } });
  assert.equal(headline, "Result held");
  assert.match(reason, /faster than a person can play.*whoever runs this site/);
  assert.match(tellHeld("host@example.org").reason, /clear it: host@example.org$/);
});

test("once it is struck, nobody is going to look at it", () => {
  assert.equal(tellResult({ ...held, struck: true }).headline, "Result struck");
});
