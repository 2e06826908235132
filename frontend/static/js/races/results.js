/** A finished race as a page: the result, the standings and the replays. */

import { endingBadge, linkButton, proofDetails } from "../contests/parts.js";
import { showSideBySide } from "../contests/side-by-side.js";
import { standingsTable } from "../contests/standings-table.js";
import { tellResult } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { keepOffer } from "../site/keep-offer.js";
import { redraw } from "../site/redraw.js";
import { gettext, pgettext } from "../words/i18n.js";
import { aftermath, signed } from "./aftermath.js";
import { nameOf } from "./names.js";
import { nextSteps } from "./next-steps.js";
import { seatOf } from "./parts.js";

/**
 * @typedef {import("./types.js").Race} Race
 * @typedef {import("../contests/standings-table.js").Column<import("./types.js").Standing>} Column
 */

/** @type {Column} */
const HOME = [
  gettext("Cards home"),
  ({ cards_home: value }) =>
    el(
      "div",
      null,
      el("b", null, value),
      el("progress", { max: DECK_SIZE, value, "aria-hidden": true }),
    ),
  "race-home",
];
/** @type {Column} */
const REACHED = [gettext("Time"), (seat) => (seat.seconds ? formatClock(seat.seconds) : "–")];
/** @type {Column} */
const RATING = [
  gettext("Rating"),
  ({ rating }) =>
    rating && [
      `${rating.points} (${signed(rating.gain)})`,
      rating.provisional &&
        el("small", { class: "provisional" }, pgettext("rating", "provisional")),
    ],
];

/**
 * @param {HTMLElement} host
 * @param {import("./types.js").Context} context
 * @returns {import("./types.js").Screen}
 */
export function showResults(host, { race, me }) {
  const [next, replays] = [el("div", { class: "stack", "aria-live": "polite" }), el("div")];
  const table = standingsTable({
    label: gettext("Standings"),
    // Alone against computers, a rank of 1 would read as a win.
    rows: race.standings.map((seat) => (seat.place?.of === 1 ? { ...seat, rank: null } : seat)),
    columns: race.rated && !race.unplayed ? [HOME, REACHED, RATING] : [HOME, REACHED],
    viewer: me,
    decorate: (seat, [name, kind]) => [name, !seat.level && kind, endingBadge(seat)],
  });
  const mine = seatOf(race, me);
  const told = mine && tellResult({ ...mine, score: mine });
  const heading = told
    ? [el("h2", null, told.headline), el("p", null, `${told.reason} ${aftermath(race, me)}`)]
    : el("h2", null, aftermath(race, me));
  const panel = el("div", { class: "panel felt stack" }, heading, table, next, mine && keepOffer());
  host.replaceChildren(panel, replays, proofDetails(race));
  const games = race.standings.map((seat) => ({
    id: seat.game,
    name: nameOf(seat),
    isComputer: seat.kind === "computer",
  }));
  showSideBySide(replays, games, mine?.game);
  /** @param {Race} now */
  function update(now) {
    const review = mine
      ? [linkButton(gettext("Review my game"), `/games/${mine.game}/review`)]
      : [];
    redraw(next, nextSteps(now, me, ...review, linkButton(gettext("All races"), "/races")));
  }
  update(race);
  return { update };
}
