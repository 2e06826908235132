/** Moves made and taken back on a view: what the player sees, as the socket sends it. */

import { UNKNOWN } from "./cards.js";
import { legalMoves, stepOf } from "./legality.js";
import { indexOf, pilesOf } from "./moves.js";

/**
 * @typedef {object} View
 * @property {{down: number, up: string[]}[]} columns
 * @property {number} stock
 * @property {string[][]} foundations
 * @property {string[][]} sequences
 * @property {string[]} legal
 */

/** What a move did: enough to take it back. @typedef {{move: string, count: number, turned: boolean}} Step */

export { legalMoves };

/** @param {Pick<View, "foundations" | "sequences">} view */
export const cardsHome = ({ foundations, sequences }) =>
  [...foundations, ...sequences].reduce((total, pile) => total + pile.length, 0);

/** @param {Omit<View, "legal">} layout @param {string} rules @returns {View} */
export const withLegal = (layout, rules) => ({ ...layout, legal: legalMoves(layout, rules) });

/**
 * The view after `move`, with UNKNOWN for each card that it reveals. Throws IllegalMove.
 * @param {View} view
 * @param {string} move
 * @param {string} rules
 * @returns {{view: View, step: Step}}
 */
export function predict(view, move, rules) {
  const step = stepOf(view, move, rules);
  const next = copy(view);
  const { from, to } = pilesOf(move);
  if (to === null) {
    for (const column of next.columns.slice(0, step.count)) column.up.push(UNKNOWN);
    next.stock -= step.count;
  } else {
    const source = next.columns[indexOf(from)];
    if (to === "s") next.sequences.push([]);
    pileNamed(next, to).push(...source.up.splice(-step.count));
    if (step.turned) {
      source.down -= 1;
      source.up.push(UNKNOWN);
    }
  }
  return { view: withLegal(next, rules), step };
}

/**
 * The view as it was before `step`, which must be the last one made.
 * @param {View} view
 * @param {Step} step
 * @param {string} rules
 */
export function unplay(view, { move, count, turned }, rules) {
  const before = copy(view);
  const { from, to } = pilesOf(move);
  if (to === null) {
    for (const column of before.columns.slice(0, count)) column.up.pop();
    before.stock += count;
  } else {
    const source = before.columns[indexOf(from)];
    if (turned) {
      source.down += 1;
      source.up.pop();
    }
    source.up.push(...pileNamed(before, to).splice(-count));
    if (to === "s") before.sequences.pop();
  }
  return withLegal(before, rules);
}

/** @param {Omit<View, "legal">} view @param {string} name */
function pileNamed({ columns, foundations, sequences }, name) {
  if (name === "s") return sequences[sequences.length - 1];
  return name[0] === "f" ? foundations[indexOf(name)] : columns[indexOf(name)].up;
}

/** @param {View} view */
const copy = ({ columns, stock, foundations, sequences }) => ({
  columns: columns.map(({ down, up }) => ({ down, up: [...up] })),
  stock,
  foundations: foundations.map((pile) => [...pile]),
  sequences: sequences.map((pile) => [...pile]),
});
