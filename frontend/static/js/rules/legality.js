/** Which moves the visible cards allow, and why they refuse the rest, in the engine's words. */

import {
  ACE,
  colourOf,
  countOnto,
  KING,
  labelOf,
  opposite,
  rankOf,
  runOf,
  UNKNOWN,
} from "./cards.js";
import { IllegalMove } from "./errors.js";
import { DEAL, indexOf, pilesOf } from "./moves.js";
import { COLUMNS, describeNeed, FOUNDATIONS, meets, needsOf } from "./profiles.js";

/** @typedef {Omit<import("./view.js").View, "legal">} Layout */

const NOT_TURNED_YET = "That card is still turning over. Try again in a moment.";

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
    if (!view.stock) throw new IllegalMove("The stock is empty, and there is no redeal.");
    return { move, count: Math.min(COLUMNS, view.stock), turned: false };
  }
  const { down, up } = view.columns[indexOf(from)];
  if (up.length === 0) throw new IllegalMove(`Column ${from.slice(1)} is empty.`);
  const run = runOf(up);
  if (run.length === 0) throw new IllegalMove(NOT_TURNED_YET);
  const top = run[run.length - 1];
  if (from === to)
    throw new IllegalMove(`The ${labelOf(top)} is already in column ${to.slice(1)}.`);
  let count;
  if (to === "s") count = toSequence(view, run);
  else if (to[0] === "f") count = toFoundation(needsOf(view.foundations, rules)[indexOf(to)], top);
  else count = toColumn(view.columns[indexOf(to)].up, run);
  return { move, count, turned: count === up.length && down > 0 };
}

/** @param {import("./profiles.js").Need | null} need @param {string} card */
function toFoundation(need, card) {
  if (need === null) throw new IllegalMove("That foundation is complete.");
  if (meets(card, need)) return 1;
  throw new IllegalMove(`That foundation needs ${describeNeed(need)}, not the ${labelOf(card)}.`);
}

/** @param {Layout} view @param {string[]} run */
function toSequence(view, run) {
  if (view.sequences.length === FOUNDATIONS) {
    throw new IllegalMove("All four sequence foundations are full.");
  }
  if (run.length === KING) return KING;
  throw new IllegalMove(
    "A sequence foundation takes only a whole run from King to Ace. " +
      `This run has ${run.length} of the 13 cards.`,
  );
}

/** @param {string[]} up @param {string[]} run */
function toColumn(up, run) {
  const count = countOnto(up, run);
  if (count) return count;
  throw new IllegalMove(whyNotOnto(up.at(-1), run));
}

/** @param {string | undefined} top @param {string[]} run */
export function whyNotOnto(top, run) {
  if (top === undefined) return "Only a King can fill an empty column.";
  if (top === UNKNOWN) return NOT_TURNED_YET;
  if (rankOf(top) === ACE) return "Nothing can be built on an Ace.";
  const [head] = run;
  if (run.length > 1) {
    return (
      `The ${labelOf(top)} takes ${neighbour(top, -1)}, and the run from ${labelOf(head)} ` +
      `to ${labelOf(run[run.length - 1])} has none.`
    );
  }
  if (rankOf(head) === KING) return "A King can move only to an empty column.";
  return `The ${labelOf(head)} needs ${neighbour(head, 1)}.`;
}

/** @param {string} card @param {number} offset */
const neighbour = (card, offset) =>
  describeNeed({ rank: rankOf(card) + offset, colour: opposite(colourOf(card)), suit: null });
