/** The names of piles and cards, in notation and in words. */

import { cardName, describeNeed, theCardName } from "../rules/card-words.js";
import { KING, rankOf } from "../rules/cards.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @import {Need, Scene, View} from "./board.js" */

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
  const card = cardName(codes[0]);
  if (codes.length === 1) return card;
  return ngettext(
    "%(card)s and %(count)s more card",
    "%(card)s and %(count)s more cards",
    codes.length - 1,
    { card },
  );
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return gettext("Stock");
  if (pile === "s") return gettext("Sequence foundations");
  const number = pile.slice(1);
  return isColumn(pile)
    ? gettext("Column %(number)s", { number })
    : gettext("Foundation %(number)s", { number });
}

/** What a pile holds. @param {Scene} scene @param {string} pile */
export function describePile(scene, pile) {
  return gettext("%(pile)s: %(contents)s", {
    pile: pileName(pile),
    contents: contentsOf(scene, pile),
  });
}

/** @param {Scene} scene @param {string} pile */
function contentsOf({ view, needs }, pile) {
  const index = Number(pile.slice(1)) - 1;
  if (pile === "s") {
    return ngettext("%(count)s of 4 filled", "%(count)s of 4 filled", view.sequences.length);
  }
  if (isColumn(pile)) return inColumn(view.columns[index]);
  if (pile !== "stock") return onFoundation(view.foundations[index].at(-1), needs[index]);
  if (!view.stock) return pgettext("pile", "empty");
  return ngettext("%(count)s row left", "%(count)s rows left", rowsIn(view.stock));
}

/** A column is read from the free card inwards, as that matters most. @param {View["columns"][number]} column */
function inColumn({ down, up }) {
  const [card = pgettext("pile", "empty"), ...rest] = up.map(cardName).reverse();
  if (down) rest.push(ngettext("%(count)s face down", "%(count)s face down", down));
  return rest.length ? gettext("%(card)s, on %(others)s", { card, others: rest.join(", ") }) : card;
}

/** @param {string | undefined} top @param {Need | null | undefined} need */
function onFoundation(top, need) {
  const card = top ? cardName(top) : pgettext("pile", "empty");
  if (need)
    return gettext("%(card)s, needs %(need)s", { card, need: describeNeed(need, theCardName) });
  return top && rankOf(top) === KING ? gettext("%(card)s, complete", { card }) : card;
}
