/** Rules profiles. They differ only in what the upward foundations take. */

import { pgettext } from "../words/i18n.js";
import { ACE, colourOf, KING, opposite, rankOf, SUITS } from "./cards.js";
import { BadNotation } from "./reasons.js";

/**
 * The card that an upward foundation takes next. No suit means either of that colour.
 * @typedef {{rank: number, colour: import("./cards.js").Colour, suit: string | null}} Need
 */

export const COLUMNS = 10;
export const FOUNDATIONS = 4;
export const STANDARD = "standard-1";
export const CLASSIC = "classic-1";
/** Each profile's title, by its name. @type {Record<string, string>} */
export const PROFILES = {
  [STANDARD]: pgettext("rules", "Standard"),
  [CLASSIC]: pgettext("rules", "Classic"),
};

/** @param {string} text */
export function parseRules(text) {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(PROFILES, name)) return name;
  throw new BadNotation({ code: "not_a_profile", text });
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
