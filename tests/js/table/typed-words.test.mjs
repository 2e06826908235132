import assert from "node:assert/strict";
import test from "node:test";

globalThis.translations = {
  "typed command\x04deal": "distribuer",
  "typed command\x04redo": "rétablir",
};
const { readShorthand, readWord } = await import(
  "../../../frontend/static/js/table/typed-moves.js"
);

test("a command is read in the page's language or in English, whatever its case and accents", () => {
  const typed = ["rétablir", "RETABLIR", "Redo", "undo", "ré", "3 7"];
  assert.deepEqual(typed.map(readWord), ["redo", "redo", "redo", "undo", undefined, undefined]);
  assert.equal(readShorthand(" Distribuer ", []), "deal");
});
