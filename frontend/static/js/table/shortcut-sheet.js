import { KEYS } from "../board/keyboard.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { gettext } from "../words/i18n.js";
import { WORDS } from "./typed-moves.js";

const WITH_CONTROL = [
  { keys: ["Ctrl+Z"], does: gettext("Undo") },
  { keys: ["Ctrl+Y"], does: gettext("Redo") },
];
const TYPED = [
  { keys: ["3 7"], does: gettext("Column 3 to column 7 (also t3-t7)") },
  { keys: ["3 f"], does: gettext("Column 3 to an upward foundation (f2 names one)") },
  { keys: ["3 s"], does: gettext("Column 3’s run to a sequence foundation") },
  { keys: [WORDS.deal], does: gettext("Deal a row") },
  { keys: [WORDS.undo, WORDS.redo], does: gettext("Take a move back, or make it again") },
];

/** @param {import("./table.js").Table} table */
export function openShortcutSheet({ toolbar }) {
  const oneKey = toolbar.actions.flatMap(({ key, label }) =>
    key && settings.get("shortcuts") ? [{ keys: [key.toUpperCase()], does: label }] : [],
  );
  const body = el(
    "div",
    { class: "key-sheet" },
    section(gettext("On the cards"), KEYS),
    section(gettext("Anywhere"), [...oneKey, ...WITH_CONTROL]),
    section(gettext("Typed moves"), TYPED),
  );
  openDialog({ title: gettext("Keyboard shortcuts"), wide: true, body });
}

/** @param {string} heading @param {{keys: string[], does: string}[]} rows */
function section(heading, rows) {
  const entries = rows.flatMap(({ keys, does }) => [
    el("dt", null, ...keys.flatMap((key) => [el("kbd", null, key), " "])),
    el("dd", null, does),
  ]);
  return el("div", null, el("h3", null, heading), el("dl", null, entries));
}
