/** Follows each card from one view to the next, so that the board can show what moved. No DOM. */

import { UNKNOWN } from "../rules/cards.js";
import { COLUMNS, FOUNDATIONS } from "./names.js";

/** @import {View} from "./board.js" */

/**
 * @typedef {{code: string | null}} Card The same object for as long as the card is on the table.
 *   Its code is null while it is face down.
 * @typedef {Record<string, Card[]>} Piles
 */

/**
 * @param {View} view
 * @returns {[string, (string | null)[]][]}
 */
function contents({ columns, foundations, sequences }) {
  const lists = [
    ...columns.map(({ down, up }) => [...Array(down).fill(null), ...up]),
    ...foundations,
    sequences.flat(),
  ];
  return [...COLUMNS, ...FOUNDATIONS, "s"].map((pile, index) => [pile, lists[index]]);
}

/** @type {(one: string | null, other: string | null) => boolean} */
const couldBeSame = (one, other) =>
  one === other || [one, other].some((code) => code === null || code === UNKNOWN);

/**
 * Whether two lists could be the same cards, one of them with more cards known.
 * @param {string[]} one
 * @param {string[]} other
 */
export const sameCards = (one, other) =>
  one.length === other.length && one.every((code, index) => couldBeSame(code, other[index]));

/**
 * Gives the cards of `before` their places and codes in `view`.
 * @param {Piles} before
 * @param {View} view
 * @returns {{piles: Piles, moved: Card[], added: Card[], removed: Card[]}}
 */
export function track(before, view) {
  /** @type {Piles} */
  const piles = {};
  /** @type {Card[]} */
  const removed = [];
  const wanted = contents(view);
  for (const [pile, codes] of wanted) {
    const old = before[pile] ?? [];
    let kept = 0;
    while (kept < Math.min(old.length, codes.length) && couldBeSame(old[kept].code, codes[kept])) {
      old[kept].code = codes[kept];
      kept += 1;
    }
    piles[pile] = old.slice(0, kept);
    removed.push(...old.slice(kept));
  }
  /** @type {Card[]} */
  const moved = [];
  /** @type {Card[]} */
  const added = [];
  for (const [pile, codes] of wanted) {
    for (const code of codes.slice(piles[pile].length)) {
      const index = removed.findIndex((card) => card.code === code);
      const card = index < 0 ? { code } : removed.splice(index, 1)[0];
      (index < 0 ? added : moved).push(card);
      piles[pile].push(card);
    }
  }
  return { piles, moved, added, removed };
}
