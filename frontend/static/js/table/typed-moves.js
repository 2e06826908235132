/** A line for typing moves, which stays open from one move to the next. */

import { DEAL, parseMove } from "../rules/moves.js";
import { BadNotation } from "../rules/reasons.js";
import { el, plainButton } from "../site/dom.js";
import { gettext, pgettext } from "../words/i18n.js";
import { isOver } from "./session.js";

const SHORT =
  /^t?(10|[1-9])(?:\s*(?:to|[-\u2010-\u2015\u2212>→,.]+)\s*|\s+|(?=[tfs]))(?:t?(10|[1-9])|(f[1-4]?|s))$/;

/** What the keys for D, F and S give on a Russian or an Arabic layout, and Arabic digits. */
const SAME_KEYS = [
  ...Object.entries({ d: "вي", f: "аب", s: "ыس" }),
  ...[..."0123456789"].map((digit, i) => [digit, String.fromCharCode(0x660 + i, 0x6f0 + i)]),
];

/** @param {string} character */
const inLatin = (character) =>
  SAME_KEYS.find(([, others]) => others.includes(character))?.[0] ?? character;

/** What a player may type in this language. The English words work in every language. */
export const WORDS = {
  deal: pgettext("typed command", "deal"),
  undo: pgettext("typed command", "undo"),
  redo: pgettext("typed command", "redo"),
};

/** The key of `WORDS` that was typed, whatever its case and accents. @param {string} text */
export function readWord(text) {
  /** @param {string} word */
  const isTyped = (word) => word.localeCompare(text, "en", { sensitivity: "base" }) === 0;
  return Object.entries(WORDS).find((spellings) => spellings.some(isTyped))?.[0];
}

/**
 * Read a move as people type it: `3 7`, `3-7`, `3f`, `4 s` and `d`, as well as full notation.
 * A bare `f` is the first upward foundation that takes the card. Throws BadNotation.
 * @param {string} text
 * @param {string[]} legal
 */
export function readShorthand(text, legal) {
  const typed = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[^ -~]/g, inLatin);
  if (typed === "d" || readWord(text.normalize("NFKC").trim()) === "deal") return DEAL;
  const [, source, column, other] = SHORT.exec(typed) ?? [];
  if (!source) return parseMove(text);
  const move = `t${source}-${other ?? `t${column}`}`;
  if (other !== "f") return move;
  const found = legal.find((candidate) => candidate.startsWith(move));
  if (found) return found;
  throw new BadNotation(
    gettext("No upward foundation takes a card from column %(column)s.", { column: source }),
  );
}

/** @param {import("./table.js").Table} table */
export function moveEntry(table) {
  const input = el("input", {
    placeholder: `3 7, 3 f, 3 s, ${WORDS.deal}`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const element = el(
    "form",
    { class: "bar middle table-note table-entry", hidden: true, onsubmit: submit },
    el("label", { class: "bar" }, pgettext("noun", "Move"), input),
    el("button", { class: "button small primary" }, gettext("Play")),
    plainButton(gettext("Close"), () => show(false), "small"),
  );
  element.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  table.watch(() => {
    if (isOver(table.session.snapshot)) element.hidden = true;
  });

  /** @param {boolean} isOpen */
  function show(isOpen) {
    element.hidden = !isOpen;
    table.board.configure({ numbered: isOpen });
    (isOpen ? input : table.board).focus();
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    const word = readWord(text);
    if (!text) return;
    const { revision, toolbar, session } = table;
    try {
      if (word === "undo" || word === "redo") toolbar.run(toolbar.find(word));
      else
        table.play(readShorthand(text, session.snapshot.view?.legal ?? []), { deliberate: true });
    } catch (error) {
      table.fail(error);
    }
    // What was not played stays, selected, to be corrected or typed over.
    if (table.revision === revision) input.select();
    else input.value = "";
  }

  return { element, open: () => show(true) };
}
