/** A card is its code: rank then suit, as in `AS`, `TH` or `KD`. */

/** @typedef {"red" | "black"} Colour */

export const ACE = 1;
export const KING = 13;
export const DECK_SIZE = 104;
export const RANKS = "A23456789TJQK";
/** Suits are in the order of a fresh deck, and of the upward foundations. */
export const SUITS = "CSHD";
/** A face-up card that is predicted, but that the server has not named yet. */
export const UNKNOWN = "??";

/** A rank is from 1 to 13, or 0 for an unknown card. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card @returns {Colour} */
export const colourOf = (card) => (card[1] === "H" || card[1] === "D" ? "red" : "black");

/** @param {Colour} colour @returns {Colour} */
export const opposite = (colour) => (colour === "red" ? "black" : "red");

/** Whether `card` may lie on `other` in a column. @param {string} card @param {string} other */
export const buildsOn = (card, other) =>
  card !== UNKNOWN && rankOf(card) + 1 === rankOf(other) && colourOf(card) !== colourOf(other);

/** The longest run at the top of a column: the cards that can be picked up. @param {string[]} up */
export function runOf(up) {
  let start = up.length - 1;
  if (up[start] === UNKNOWN) return [];
  while (start > 0 && buildsOn(up[start], up[start - 1])) start -= 1;
  return up.slice(start);
}

/**
 * How many cards from the top of `run` fit on a column; 0 if none do.
 * @param {string[]} up
 * @param {string[]} run
 */
export function countOnto(up, run) {
  if (up.length === 0) return rankOf(run[0]) === KING ? run.length : 0;
  const top = up[up.length - 1];
  const count = rankOf(top) - rankOf(run[run.length - 1]);
  return count > 0 && count <= run.length && buildsOn(run[run.length - count], top) ? count : 0;
}
