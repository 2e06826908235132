import { BadNotation } from "../rules/errors.js";
import { DEAL, parseMove } from "../rules/moves.js";
import { gettext, pgettext } from "../words/i18n.js";

const SHORT =
  /^t?(10|[1-9])(?:\s*(?:to|[-\u2010-\u2015\u2212>→,.]+)\s*|\s+|(?=[tfs]))(?:t?(10|[1-9])|(f[1-4]?|s))$/;

/** What the keys for D, F and S give on a Russian or an Arabic layout, and Arabic digits. */
const SAME_KEYS = { d: "вي", f: "аب", s: "ыس", ...Object.fromEntries(digitKeys()) };

function digitKeys() {
  return [..."0123456789"].map((digit, i) => [digit, String.fromCharCode(0x660 + i, 0x6f0 + i)]);
}

/** @param {string} character */
const inLatin = (character) =>
  Object.entries(SAME_KEYS).find(([, others]) => others.includes(character))?.[0] ?? character;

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
  if (!found)
    throw new BadNotation(
      gettext("No upward foundation takes a card from column %(column)s.", { column: source }),
    );
  return found;
}
