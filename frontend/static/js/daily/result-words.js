/** A posted result in words, and the text that shares it. */

import { namePlace } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { formatClock, formatDate } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";
import { placeOf } from "./place.js";

/** @import {Result} from "./result.js" */

const PILE = 13;

/** @param {number} cardsHome @returns {number[]} How full each of eight piles would be, 0 to 1. */
export function piles(cardsHome) {
  return Array.from({ length: DECK_SIZE / PILE }, (_, index) =>
    Math.max(0, Math.min(1, cardsHome / PILE - index)),
  );
}

/** @param {Result} result */
export const tellStreak = ({ streak }) =>
  streak ? ngettext("%(count)s-day streak", "%(count)s-day streak", streak) : "";

/** @param {Result} result */
export const tellEffort = ({ moves, seconds }) =>
  ngettext("%(count)s move in %(time)s", "%(count)s moves in %(time)s", moves, {
    time: formatClock(seconds),
  });

/** A private club's name is left out. @param {Result} result @param {string} origin */
export function shareText(result, origin) {
  const { day, cards_home } = result;
  const streak = tellStreak(result);
  const date = formatDate(day, { dateStyle: "long", timeZone: "UTC" });
  const squares = piles(cards_home).map((full, index) => {
    if (full === 1) return ["🟥", "⬛"][index % 2];
    return full > 0 ? "🟨" : "⬜";
  });
  const home = ngettext("%(count)s/%(total)s home", "%(count)s/%(total)s home", cards_home, {
    total: DECK_SIZE,
  });
  const found = placeOf(result);
  const place = found && namePlace(found.place);
  const placed = place && found.club ? gettext("%(place)s in my club", { place }) : place;
  return [
    gettext("Rouge et Noir daily, %(day)s", { day: date }),
    `${squares.join("")} ${home}${cards_home === DECK_SIZE ? " 🏆" : ""}`,
    tellEffort(result),
    [streak && `🔥 ${streak}`, placed].filter(Boolean).join(" · "),
    // It has no date, so that a friend who opens it tomorrow finds a challenge to play.
    `${origin}/daily`,
  ]
    .filter(Boolean)
    .join("\n");
}
