import assert from "node:assert/strict";
import { test } from "node:test";
import { tellLevels } from "../../../frontend/static/js/daily/computers.js";

const OUTCOMES = { b: "beaten", t: "tied", l: "lost", "-": null };

for (const [letters, told] of [
  ["bbbll", "You beat levels 1 to 3."],
  ["bllll", "You beat level 1."],
  ["bblll", "You beat levels 1 and 2."],
  ["bblbl", "You beat levels 1, 2 and 4."],
  ["btlll", "You beat level 1. You tied with level 2."],
  ["lllll", "Every computer did better this time."],
  ["-----", ""],
]) {
  test(`${letters} is told as "${told}"`, () => {
    const computers = [...letters].map((each, n) => ({ level: n + 1, outcome: OUTCOMES[each] }));
    assert.equal(tellLevels(computers), told);
  });
}
