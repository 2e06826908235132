/** A posted result, as the end panel and the day's page show it. Nothing here shows a card. */

import { el, linkButton } from "../site/dom.js";
import { formatMoment } from "../site/local-time.js";
import { button } from "../site/once.js";
import { share, sharedUrl } from "../site/share.js";
import { gettext } from "../words/i18n.js";
import { placeOf, tellPlace } from "./place.js";
import { piles, shareText, tellEffort, tellStreak } from "./result-words.js";

/**
 * @typedef {import("../results/result.js").Score & import("./place.js").Placed & Facts} Result
 * @typedef {object} Facts
 * @property {string} day
 * @property {string} closes_at
 * @property {string} game
 * @property {string} kind
 * @property {number} streak It is 0 on a past day, and while a missed day can be made up.
 * @property {boolean} can_make_up Then that is the main button, since it saves the streak.
 * @property {boolean} sealed
 * @property {boolean} struck
 * @property {boolean} held
 * @property {boolean} second_look
 */

/** Gives what stands under the headline. @param {Result} result */
export function resultParts(result) {
  const { day, game, sealed, struck, held, second_look, would_place } = result;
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
      el("p", null, tellStreak(result)),
      placeLine(result),
      would_place && el("p", { class: "muted" }, tellGuest(result)),
    ),
    el(
      "div",
      { class: "row fill" },
      !(struck || held || second_look) &&
        button("share", gettext("Share"), send, mayJoin || result.can_make_up ? "" : "primary"),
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
    return isFirst && el("p", { class: "muted" }, gettext("Nobody else has a place yet."));
  }
  const place = tellPlace(found);
  const isProgram = result.kind === "program";
  const table = found.club
    ? `club=${found.club.id}`
    : `players=${isProgram ? "programs" : "people"}`;
  const link = { href: `/daily/${result.day}?${table}#standings`, "data-key": "place" };
  const text = isProgram ? gettext("%(place)s among programs", { place }) : place;
  return el("p", null, el("a", link, text));
}

/** @param {Result} result */
function tellGuest({ sealed, closes_at }) {
  return sealed
    ? gettext("Played as a guest, so it is not in the table.")
    : gettext("It counts if you keep your result by %(moment)s.", {
        moment: formatMoment(closes_at),
      });
}
