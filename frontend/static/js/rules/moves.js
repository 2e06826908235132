/** A move is its notation: `deal`, `t3-t7`, `t10-f2` or `t4-s`. */

import { BadNotation } from "./reasons.js";

export const DEAL = "deal";

const NOTATION = /^(?:deal|t(?:10|[1-9])-(?:t(?:10|[1-9])|f[1-4]|s))$/;

/** Read a move, whatever its letter case, spacing or kind of dash. @param {string} text */
export function parseMove(text) {
  const move = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?[-\u2010-\u2015\u2212]+ ?/, "-");
  if (NOTATION.test(move)) return move;
  throw new BadNotation({ code: "not_a_move", text });
}

/** @param {string} move @returns {{from: string, to: string | null}} */
export function pilesOf(move) {
  const [from, to] = move.split("-");
  return move === DEAL ? { from: "stock", to: null } : { from, to };
}

/** Where `t3` or `f3` stands in its row, from 0. @param {string} pile */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;
