/** Rules profiles. They differ only in what the upward foundations take. */

import { ACE, colourOf, KING, labelOf, opposite, rankName, rankOf, SUITS } from "./cards.js";
import { BadNotation, quoted } from "./errors.js";

/**
 * The card that an upward foundation takes next. No suit means either of that colour.
 * @typedef {{rank: number, colour: import("./cards.js").Colour, suit: string | null}} Need
 */

export const COLUMNS = 10;
export const FOUNDATIONS = 4;
export const STANDARD = "standard-1";
export const CLASSIC = "classic-1";
/** Each profile's title, by its name. @type {Record<string, string>} */
export const PROFILES = { [STANDARD]: "Standard", [CLASSIC]: "Classic" };

/** @param {string} text */
export function parseRules(text) {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(PROFILES, name)) return name;
  const choices = Object.keys(PROFILES).join(" or ");
  throw new BadNotation(`${quoted(text)} is not a rules profile. Choose ${choices}.`);
}

/**
 * What each upward foundation takes next; null once it is complete.
 * @param {string[][]} foundations
 * @param {string} rules
 * @returns {(Need | null)[]}
 */
export function needsOf(foundations, rules) {
  return foundations.map(({ length: height }, index) => {
    if (height === KING) return null;
    const suit = SUITS[index];
    const colour = colourOf(`A${suit}`);
    if (rules === CLASSIC) return { rank: height + 1, colour, suit: null };
    if (height === 0) return { rank: ACE, colour, suit };
    return { rank: height + 1, colour: height % 2 ? opposite(colour) : colour, suit: null };
  });
}

/** @param {string} card @param {Need | null} need */
export const meets = (card, need) =>
  need !== null &&
  rankOf(card) === need.rank &&
  colourOf(card) === need.colour &&
  (need.suit === null || need.suit === card[1]);

/** "the A♣" or "a red 2". @param {Need} need */
export const describeNeed = ({ rank, colour, suit }) =>
  suit ? `the ${labelOf(`A${suit}`)}` : `a ${colour} ${rankName(rank)}`;
