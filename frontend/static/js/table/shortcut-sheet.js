import { KEYS } from "../board/board.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";

const TYPED = [
  ["3 7", "Column 3 to column 7 (also t3-t7)"],
  ["3 f", "Column 3 to an upward foundation (f2 names one)"],
  ["3 s", "Column 3’s whole run to a sequence foundation"],
  ["deal", "Deal a row"],
  ["undo", "Undo (also redo)"],
];

/** @param {import("./table.js").Table} table */
export function openShortcutSheet({ toolbar }) {
  const keyed = toolbar.actions.flatMap(({ key, label }) =>
    key ? [[key.toUpperCase(), label]] : [],
  );
  const anywhere = [...keyed, ["Ctrl+Z", "Undo"], ["Ctrl+Y", "Redo"]];
  openDialog({
    title: "Keyboard shortcuts",
    wide: true,
    body: el(
      "div",
      { class: "key-sheet" },
      section(
        "On the cards",
        KEYS.map(({ keys, does }) => [keys.join(" "), does]),
      ),
      section("Anywhere", anywhere),
      section("Typed moves", TYPED),
    ),
  });
}

/** @param {string} heading @param {readonly (readonly string[])[]} rows */
function section(heading, rows) {
  const entries = rows.flatMap(([keys, meaning]) => [
    el("dt", null, el("kbd", null, keys)),
    el("dd", null, meaning),
  ]);
  return el("div", null, el("h3", null, heading), el("dl", null, entries));
}
