/** The one place that a player is told: among friends, or else among everyone. */

import { namePlace } from "../results/result.js";
import { gettext } from "../words/i18n.js";

/** @import {Place} from "../results/result.js" */

/**
 * @typedef {object} Placed
 * @property {Place | null} [place]
 * @property {Place | null} [would_place] Of a guest's result.
 * @property {{id: string, name: string, place: Place | null}[]} clubs
 * @property {string} [shown] The club whose table is on the page. It goes before the others.
 *
 * @typedef {{place: Place, club?: {id: string, name: string}, isOnly?: boolean}} Found
 */

/** A place counts only where someone else has one. @param {Placed} placed @returns {Found | null} */
export function placeOf({ place, would_place, clubs, shown }) {
  const rivalled = clubs.filter((each) => (each.place?.of ?? 0) > 1);
  const club = rivalled.find(({ id }) => id === shown) ?? rivalled[0];
  if (club?.place) return { place: club.place, club, isOnly: clubs.length === 1 };
  const overall = place ?? would_place;
  return overall && overall.of > 1 ? { place: overall } : null;
}

/** "2nd of 6 in your club". @param {Found} found */
export function tellPlace({ place, club, isOnly }) {
  const values = { place: namePlace(place), club: club?.name ?? "" };
  if (!club) return values.place;
  return isOnly
    ? gettext("%(place)s in your club", values)
    : gettext("%(place)s in %(club)s", values);
}
