/** A posted result, as the end panel and the day's page show it. Nothing here shows a card. */

import { namePlace } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el, linkButton } from "../site/dom.js";
import { formatClock, formatDate } from "../site/format.js";
import { button } from "../site/once.js";
import { share, sharedUrl } from "../site/share.js";
import { gettext, ngettext } from "../words/i18n.js";
import { placeOf, tellPlace } from "./place.js";

/**
 * @typedef {import("../results/result.js").Score & import("./place.js").Placed & Facts} Result
 * @typedef {object} Facts
 * @property {string} day
 * @property {string} game
 * @property {string} kind
 * @property {number} streak It is 0 where it is not to be told.
 * @property {boolean} sealed
 * @property {boolean} struck
 * @property {boolean} held
 * @property {boolean} second_look
 */

const PILE = 13;

/** @param {number} cardsHome @returns {number[]} How full each of eight piles would be, 0 to 1. */
function piles(cardsHome) {
  return Array.from({ length: DECK_SIZE / PILE }, (_, index) =>
    Math.max(0, Math.min(1, cardsHome / PILE - index)),
  );
}

/** @param {number} days */
const tellStreak = (days) => ngettext("%(count)s-day streak", "%(count)s-day streak", days);

/** @param {Result} result */
const tellEffort = ({ moves, seconds }) =>
  ngettext("%(count)s move in %(time)s", "%(count)s moves in %(time)s", moves, {
    time: formatClock(seconds),
  });

/** A private club's name is left out. @param {Result} result @param {string} origin */
export function shareText(result, origin) {
  const { day, cards_home, streak } = result;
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
    [streak && `🔥 ${tellStreak(streak)}`, placed].filter(Boolean).join(" · "),
    `${origin}/daily/${day}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Gives what stands under the headline. @param {Result} result */
export function resultParts(result) {
  const { day, game, streak, sealed, struck, held, second_look, would_place } = result;
  const cards = piles(result.cards_home).map((full) => {
    const card = el("span");
    card.style.setProperty("--filled", `${100 * full}%`);
    return card;
  });
  const mayJoin = Boolean(would_place) && !sealed;
  const text = () => shareText(result, new URL(sharedUrl("/")).origin);
  const send = () => share({ text: text() }, gettext("Copied. It gives no card away."));
  const keep = `/accounts/signup/?next=/daily/${day}`;
  return [
    el("div", { class: "daily-piles" }, cards),
    el("p", { class: "muted" }, tellEffort(result)),
    el(
      "div",
      { class: "stack tight daily-figure" },
      streak > 0 && el("p", null, tellStreak(streak)),
      placeLine(result),
    ),
    el(
      "div",
      { class: "row fill" },
      !(struck || held || second_look) &&
        button("share", gettext("Share"), send, mayJoin ? "" : "primary"),
      mayJoin
        ? linkButton(gettext("Keep my result"), keep, "primary")
        : linkButton(gettext("Review my game"), `/games/${game}/review`),
    ),
  ];
}

/** It leads to the table that it speaks of. @param {Result} result */
function placeLine(result) {
  const found = placeOf(result);
  if (!found) {
    const isFirst = (result.place ?? result.would_place) && !result.sealed;
    return isFirst && el("p", { class: "muted" }, gettext("You are the first to finish."));
  }
  const place = tellPlace(found);
  const isProgram = result.kind === "program";
  const table = found.club ? `club=${found.club.id}` : `players=${isProgram ? "programs" : "people"}`;
  const link = { href: `/daily/${result.day}?${table}#standings`, "data-key": "place" };
  const text = isProgram ? gettext("%(place)s among programs", { place }) : place;
  const note = result.sealed
    ? gettext("Played as a guest, so it is not in the table.")
    : gettext("A guest’s place counts once the account is kept.");
  return el("p", null, el("a", link, text), found.isGuests && el("small", null, note));
}
