/** What to do after posting. None of it touches a deal that is still secret. */

import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { leaveFor, once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {{day: string, is_yesterday: boolean, game: string | null, is_own: boolean}} PastDay
 * @typedef {object} Suggestions
 * @property {boolean} today_played
 * @property {number} sprint_level
 * @property {PastDay | null} last_sealed
 * @property {string[]} earned_today
 */

/** @param {PastDay} past */
export function wordsFor({ day, is_yesterday, is_own }) {
  if (is_yesterday) {
    return {
      review: is_own
        ? gettext("Review my game of yesterday")
        : gettext("Review yesterday’s best game"),
      play: gettext("Play yesterday’s deal"),
    };
  }
  const date = { day: formatDate(day, { day: "numeric", month: "long", timeZone: "UTC" }) };
  return {
    review: is_own
      ? gettext("Review my game of %(day)s", date)
      : gettext("Review the best game of %(day)s", date),
    play: gettext("Play the deal of %(day)s", date),
  };
}

/** @param {string} key @param {string} label @param {string} href */
function link(key, label, href) {
  return el("a", { class: "button small", "data-key": key, href }, label);
}

/** @param {string} key @param {string} label @param {() => Promise<unknown>} work */
function button(key, label, work) {
  const onclick = once(work, { key: "suggestion" });
  return el("button", { class: "button small", "data-key": key, onclick }, label);
}

/** @param {PastDay} past */
function pastDayOffers(past) {
  const { review, play } = wordsFor(past);
  const practise = async () =>
    leaveFor((await api("POST", `/daily/days/${past.day}/practice`)).url);
  return [
    past.game && link("review", review, `/games/${past.game}/review`),
    button("deal", play, practise),
  ];
}

/**
 * @param {HTMLElement} host
 * @param {(level: number) => Promise<unknown>} startSprint
 * @param {Suggestions} found
 */
export function showSuggestions(host, startSprint, found) {
  const { today_played, sprint_level: level, last_sealed, earned_today } = found;
  const badges = earned_today.map((name) => el("span", { class: "badge gold" }, name));
  const offers = [
    !today_played && link("today", gettext("Go to today’s challenge"), "/daily"),
    button("sprint", gettext("Sprint against level %(level)s", { level }), () =>
      startSprint(level),
    ),
    last_sealed
      ? pastDayOffers(last_sealed)
      : link("practice", gettext("Play a practice game"), "/play"),
  ];
  redraw(
    host,
    badges.length > 0 && el("p", { class: "row" }, gettext("Earned today:"), " ", badges),
    el("div", { class: "row" }, offers.flat()),
  );
}
