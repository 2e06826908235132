import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../../frontend/static/js/board/keyboard.js";
import { readShorthand } from "../../../frontend/static/js/table/typed-moves.js";

test("a key is named by its letter on a Latin layout, and by its place on any other", () => {
  for (const [key, code, shiftKey, name] of [
    ["г", "KeyU", false, "u"],
    ["Я", "KeyZ", true, "z"],
    ["لا", "KeyB", false, "b"],
    ["؟", "Slash", true, "?"],
    ["?", "Digit7", true, "?"],
    ["٣", "Digit3", false, "3"],
    ["é", "Digit2", false, "2"],
    ["z", "KeyW", false, "z"],
    ["é", "KeyW", false, "é"],
    ["ArrowUp", "Numpad8", false, "arrowup"],
  ]) {
    assert.equal(keyOf({ key, code, shiftKey }), name);
  }
});

test("a move can be typed without leaving a Russian or an Arabic layout", () => {
  const typed = ["3 а", "4 ы", "в", "٣ ٧", "١٠ ب"];
  assert.deepEqual(
    typed.map((text) => readShorthand(text, ["t3-f2", "t10-f1"])),
    ["t3-f2", "t4-s", "deal", "t3-t7", "t10-f1"],
  );
});
