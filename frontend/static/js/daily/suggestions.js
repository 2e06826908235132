/** What to do after posting. None of it touches a deal that is still secret. */

import { badge, el, linkButton, plainButton, redraw } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { createAndOpen, once } from "../site/once.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {{day: string, is_yesterday: boolean, game: string | null, is_own: boolean}} PastDay
 * @typedef {object} Suggestions
 * @property {boolean} today_played
 * @property {number} sprint_level
 * @property {PastDay | null} last_sealed
 * @property {string[]} earned_today
 */

/** @param {string} key @param {string} label @param {() => Promise<unknown>} work */
function button(key, label, work) {
  return plainButton(label, once(work, { key: "suggestion" }), "small", { "data-key": key });
}

/** @param {PastDay} past */
function pastDayOffers({ day, game, is_yesterday, is_own }) {
  const date = { day: formatDate(day, { day: "numeric", month: "long", timeZone: "UTC" }) };
  const [own, best] = is_yesterday
    ? [gettext("Review my game of yesterday"), gettext("Review yesterday’s best game")]
    : [
        gettext("Review my game of %(day)s", date),
        gettext("Review the best game of %(day)s", date),
      ];
  const play = is_yesterday
    ? gettext("Play yesterday’s deal")
    : gettext("Play the deal of %(day)s", date);
  return [
    game && linkButton(is_own ? own : best, `/games/${game}/review`, "small"),
    button("deal", play, () => createAndOpen(`/daily/days/${day}/practice`)),
  ];
}

/**
 * @param {HTMLElement} host
 * @param {(level: number) => Promise<unknown>} startSprint
 * @param {Suggestions} found
 */
export function showSuggestions(host, startSprint, found) {
  const { today_played, sprint_level: level, last_sealed, earned_today } = found;
  const badges = earned_today.map((name) => badge(name, "gold"));
  const offers = [
    !today_played && linkButton(gettext("Go to today’s challenge"), "/daily", "small"),
    button("sprint", gettext("Sprint against level %(level)s", { level }), () =>
      startSprint(level),
    ),
    last_sealed
      ? pastDayOffers(last_sealed)
      : linkButton(gettext("Play a practice game"), "/play", "small"),
  ];
  redraw(
    host,
    badges.length > 0 && el("p", { class: "row" }, gettext("Earned today:"), " ", badges),
    el("div", { class: "row" }, offers.flat()),
  );
}
