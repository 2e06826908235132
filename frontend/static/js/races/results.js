/** A finished race: its result, its standings, its replays, and what can be done next. */

import { intend, QUICK_MATCH } from "../contests/intent.js";
import { endingBadge, proofDetails } from "../contests/parts.js";
import { showSideBySide } from "../contests/side-by-side.js";
import { standingsTable } from "../contests/standings-table.js";
import { levelsWith } from "../results/computers.js";
import { keepOffer, tellResult } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el, linkButton, redraw } from "../site/dom.js";
import { formatClock, formatList } from "../site/format.js";
import { button, createAndOpen } from "../site/once.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { levelAfter, raceComputer, remember } from "./starting.js";
import { aftermath, nameOf, seatOf, signed } from "./words.js";

/** @import {Race} from "./types.js" */

/** @typedef {import("../contests/standings-table.js").Column<import("./types.js").Standing>} Column */

/** @type {Column} */
const HOME = [gettext("Cards home"), ({ cards_home: value }) => homeBar(value), "race-home"];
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

/** @param {number} value */
function homeBar(value) {
  const bar = el("progress", { max: DECK_SIZE, value, "aria-hidden": true });
  return el("div", null, el("b", null, value), bar);
}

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
    const review = mine && linkButton(gettext("Review my game"), `/games/${mine.game}/review`);
    redraw(next, nextSteps(now, me, review, linkButton(gettext("All races"), "/races")));
  }
  return { update };
}

/** @param {Race} race @param {string | null} me @param {...(Node | undefined)} more */
export function nextSteps(race, me, ...more) {
  const { rematch, standings } = race;
  const place = seatOf(race, me)?.place;
  if (place?.computers?.length === 1 && standings.length === 2) {
    return [el("div", { class: "row" }, againstComputer(race, place.computers), more)];
  }
  const isOpen = !rematch || rematch.status === "waiting";
  const canAsk = isOpen && seatOf(race, me);
  const ask = () => createAndOpen(`/races/${race.id}/rematch`);
  const askers = isOpen ? (rematch?.players.filter((name) => name !== me) ?? []) : [];
  const label = race.rated ? gettext("Unrated rematch") : gettext("Rematch");
  const offer = ngettext("%(names)s wants a rematch.", "%(names)s want a rematch.", askers.length, {
    names: formatList(askers),
  });
  const buttons = [
    canAsk && button("rematch", label, ask, "primary"),
    !canAsk && rematch && linkButton(gettext("Go to the rematch"), `/races/${rematch.id}`),
    canAsk && race.rated && button("seek", gettext("Find another rival"), () => seekAgain(race)),
  ];
  return [askers.length > 0 && el("p", null, offer), el("div", { class: "row" }, buttons, more)];
}

/** @param {Race} race @param {import("../results/computers.js").Rival[]} computers Just one. */
function againstComputer({ format }, computers) {
  const level = levelAfter(levelsWith(computers, "beaten"));
  const again = () => raceComputer(format, computers[0].level);
  const steps = [button("again", gettext("Play again"), again, level ? "" : "primary")];
  if (!level) return steps;
  const label = gettext("Try level %(level)s", { level });
  return [button("next", label, () => raceComputer(format, level), "primary"), ...steps];
}

/** @param {Race} race */
function seekAgain({ format }) {
  remember({ format });
  intend(QUICK_MATCH);
  location.assign("/races?against=anyone");
}
