/** Cards in words. Each face card has messages of its own, for its gender. */

import { gettext, pgettext } from "../words/i18n.js";
import { RANKS, rankOf, SUITS, UNKNOWN } from "./cards.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = {
  C: pgettext("suit", "clubs"),
  S: pgettext("suit", "spades"),
  H: pgettext("suit", "hearts"),
  D: pgettext("suit", "diamonds"),
};

/** @param {string} card */
const withSymbol = (card) => ({ rank: rankOf(card), suit: "♣♠♥♦"[SUITS.indexOf(card[1])] });
/** @param {string} card */
const withName = (card) => ({ rank: rankOf(card), suit: SUIT_NAMES[card[1]] });

/** Names a card as a player reads it: 10♥. @param {string} card */
export function labelOf(card) {
  const values = withSymbol(card);
  if (card[0] === "A") return gettext("A%(suit)s", values);
  if (card[0] === "J") return gettext("J%(suit)s", values);
  if (card[0] === "Q") return gettext("Q%(suit)s", values);
  if (card[0] === "K") return gettext("K%(suit)s", values);
  return gettext("%(rank)s%(suit)s", values);
}

/** Names a card inside a sentence: the 10♥. @param {string} card */
export function theCard(card) {
  const values = withSymbol(card);
  if (card[0] === "A") return gettext("the A%(suit)s", values);
  if (card[0] === "J") return gettext("the J%(suit)s", values);
  if (card[0] === "Q") return gettext("the Q%(suit)s", values);
  if (card[0] === "K") return gettext("the K%(suit)s", values);
  return gettext("the %(rank)s%(suit)s", values);
}

/** Names a card as a screen reader says it: 10 of hearts. @param {string} card */
export function cardName(card) {
  if (card === UNKNOWN) return gettext("card turning over");
  const values = withName(card);
  if (card[0] === "A") return gettext("Ace of %(suit)s", values);
  if (card[0] === "J") return gettext("Jack of %(suit)s", values);
  if (card[0] === "Q") return gettext("Queen of %(suit)s", values);
  if (card[0] === "K") return gettext("King of %(suit)s", values);
  return gettext("%(rank)s of %(suit)s", values);
}

/** Names a card inside a spoken sentence: the Queen of hearts. @param {string} card */
export function theCardName(card) {
  const values = withName(card);
  if (card[0] === "A") return gettext("the Ace of %(suit)s", values);
  if (card[0] === "J") return gettext("the Jack of %(suit)s", values);
  if (card[0] === "Q") return gettext("the Queen of %(suit)s", values);
  if (card[0] === "K") return gettext("the King of %(suit)s", values);
  return gettext("the %(rank)s of %(suit)s", values);
}

/**
 * "the A♣" or "a red 2".
 * @param {{rank: number, colour: string, suit?: string | null}} need
 * @param {(card: string) => string} [the]
 */
export function describeNeed({ rank, colour, suit }, the = theCard) {
  const code = RANKS[rank - 1];
  if (suit) return the(code + suit);
  const isRed = colour === "red";
  if (code === "A") return isRed ? gettext("a red Ace") : gettext("a black Ace");
  if (code === "J") return isRed ? gettext("a red Jack") : gettext("a black Jack");
  if (code === "Q") return isRed ? gettext("a red Queen") : gettext("a black Queen");
  if (code === "K") return isRed ? gettext("a red King") : gettext("a black King");
  return isRed ? gettext("a red %(rank)s", { rank }) : gettext("a black %(rank)s", { rank });
}
