import { BadNotation } from "../rules/errors.js";
import { DEAL, parseMove } from "../rules/moves.js";

const SHORT =
  /^t?(10|[1-9])(?:\s*(?:to|[-\u2010-\u2015\u2212>→,.]+)\s*|\s+|(?=[tfs]))(?:t?(10|[1-9])|(f[1-4]?|s))$/;

/**
 * Read a move as people type it: `3 7`, `3-7`, `3f`, `4 s` and `d`, as well as full notation.
 * A bare `f` is the first upward foundation that takes the card. Throws BadNotation.
 * @param {string} text
 * @param {string[]} legal
 */
export function readShorthand(text, legal) {
  const typed = text.normalize("NFKC").trim().toLowerCase();
  if (typed === "d") return DEAL;
  const [, source, column, other] = SHORT.exec(typed) ?? [];
  if (!source) return parseMove(text);
  const move = `t${source}-${other ?? `t${column}`}`;
  if (other !== "f") return move;
  const found = legal.find((candidate) => candidate.startsWith(move));
  if (!found) throw new BadNotation(`No upward foundation takes a card from column ${source}.`);
  return found;
}
