/** Which moves the visible cards allow, and why they refuse the rest, as the engine does. */

import { ACE, colourOf, countOnto, KING, opposite, rankOf, runOf, UNKNOWN } from "./cards.js";
import { IllegalMove } from "./errors.js";
import { DEAL, indexOf, pilesOf } from "./moves.js";
import { COLUMNS, FOUNDATIONS, meets, needsOf } from "./profiles.js";

/** @typedef {Omit<import("./view.js").View, "legal">} Layout */

/** In the engine's order. @param {Layout} view @param {string} rules */
export function legalMoves({ columns, stock, foundations, sequences }, rules) {
  const moves = stock ? [DEAL] : [];
  const needs = needsOf(foundations, rules);
  columns.forEach(({ up }, source) => {
    const run = runOf(up);
    if (run.length === 0) return;
    const from = `t${source + 1}`;
    columns.forEach((other, target) => {
      if (target !== source && countOnto(other.up, run)) moves.push(`${from}-t${target + 1}`);
    });
    needs.forEach((need, target) => {
      if (meets(run[run.length - 1], need)) moves.push(`${from}-f${target + 1}`);
    });
    if (run.length === KING && sequences.length < FOUNDATIONS) moves.push(`${from}-s`);
  });
  return moves;
}

/**
 * What `move` would do. Throws IllegalMove, with the reason, if it is not legal.
 * @param {Layout} view
 * @param {string} move
 * @param {string} rules
 * @returns {import("./view.js").Step}
 */
export function stepOf(view, move, rules) {
  const { from, to } = pilesOf(move);
  if (to === null) {
    if (!view.stock) throw new IllegalMove({ code: "stock_empty" });
    return { move, count: Math.min(COLUMNS, view.stock), turned: false };
  }
  const { down, up } = view.columns[indexOf(from)];
  if (up.length === 0) throw new IllegalMove({ code: "column_empty", column: from.slice(1) });
  const run = runOf(up);
  if (run.length === 0) throw new IllegalMove({ code: "still_turning" });
  const top = run[run.length - 1];
  if (from === to) throw new IllegalMove({ code: "already_there", card: top, column: to.slice(1) });
  let count;
  if (to === "s") count = toSequence(view, run);
  else if (to[0] === "f") count = toFoundation(needsOf(view.foundations, rules)[indexOf(to)], top);
  else count = toColumn(view.columns[indexOf(to)].up, run);
  return { move, count, turned: count === up.length && down > 0 };
}

/** @param {import("./profiles.js").Need | null} need @param {string} card */
function toFoundation(need, card) {
  if (need === null) throw new IllegalMove({ code: "foundation_complete" });
  if (meets(card, need)) return 1;
  throw new IllegalMove({ code: "foundation_needs", need, card });
}

/** @param {Layout} view @param {string[]} run */
function toSequence(view, run) {
  if (view.sequences.length === FOUNDATIONS) {
    throw new IllegalMove({ code: "sequences_full" });
  }
  if (run.length === KING) return KING;
  throw new IllegalMove({ code: "run_too_short", length: run.length });
}

/** @param {string[]} up @param {string[]} run */
function toColumn(up, run) {
  const count = countOnto(up, run);
  if (count) return count;
  throw new IllegalMove(whyNotOnto(up.at(-1), run));
}

/** @param {string | undefined} top @param {string[]} run @returns {import("./reasons.js").Reason} */
export function whyNotOnto(top, run) {
  if (top === undefined) return { code: "only_kings" };
  if (top === UNKNOWN) return { code: "still_turning" };
  if (rankOf(top) === ACE) return { code: "nothing_on_aces" };
  const [head] = run;
  if (run.length > 1) {
    return { code: "run_lacks", top, need: neighbour(top, -1), head, tail: run.at(-1) };
  }
  if (rankOf(head) === KING) return { code: "king_needs_space" };
  return { code: "card_needs", card: head, need: neighbour(head, 1) };
}

/** @param {string} card @param {number} offset */
const neighbour = (card, offset) => ({
  rank: rankOf(card) + offset,
  colour: opposite(colourOf(card)),
  suit: null,
});
