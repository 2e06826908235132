/** The names of piles and cards, in notation and in words. */

import { cardName, KING, RANKS, rankName, rankOf } from "../rules/cards.js";
import { plural } from "../site/format.js";

/** @import {Need, Scene, View} from "./types.js" */

export const COLUMNS = Array.from({ length: 10 }, (_, index) => `t${index + 1}`);
export const FOUNDATIONS = ["f1", "f2", "f3", "f4"];
export const PILES = [...FOUNDATIONS, "s", "stock", ...COLUMNS];

/** @param {string} pile */
export const isColumn = (pile) => COLUMNS.includes(pile);

/** @param {number} cards In the stock. */
export const rowsIn = (cards) => Math.ceil(cards / COLUMNS.length);

/**
 * The face-up cards of a column; none for any other pile.
 * @param {View} view
 * @param {string} pile
 */
export const faceUp = (view, pile) => view.columns[COLUMNS.indexOf(pile)]?.up ?? [];

/** @param {string[]} codes */
export function runName(codes) {
  const head = cardName(codes[0]);
  return codes.length > 1 ? `${head} and ${plural(codes.length - 1, "more card")}` : head;
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return "Stock";
  if (pile === "s") return "Sequence foundations";
  return `${isColumn(pile) ? "Column" : "Foundation"} ${pile.slice(1)}`;
}

/**
 * What a pile holds. A column is read from its free card inwards, as that matters most.
 * @param {Scene} scene
 * @param {string} pile
 */
export function describePile({ view, needs }, pile) {
  const index = Number(pile.slice(1)) - 1;
  let contents;
  if (pile === "stock") {
    contents = view.stock ? `${plural(rowsIn(view.stock), "row")} left` : "empty";
  } else if (pile === "s") {
    contents = `${view.sequences.length} of 4 filled`;
  } else if (isColumn(pile)) {
    const { down, up } = view.columns[index];
    const [free, ...covered] = up.map(cardName).reverse();
    const rest = down ? [...covered, `${down} face down`] : covered;
    contents = rest.length ? `${free}, on ${rest.join(", ")}` : (free ?? "empty");
  } else {
    const top = view.foundations[index].at(-1);
    const need = needs[index];
    contents = top ? cardName(top) : "empty";
    if (need) contents += `, needs ${needName(need)}`;
    else if (top && rankOf(top) === KING) contents += ", complete";
  }
  return `${pileName(pile)}: ${contents}`;
}

/** @param {Need} need */
function needName({ rank, colour, suit }) {
  return suit ? `the ${cardName(RANKS[rank - 1] + suit)}` : `a ${colour} ${rankName(rank)}`;
}
