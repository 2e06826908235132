/** The standings as a page: live for a spectator, and final for everyone. */

import { everyTick } from "../contests/clock.js";
import { standingsTable } from "../contests/standings-table.js";
import { tellResult } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { aftermath, nextSteps, signed } from "./outcome.js";
import { dealProof, endingBadge, linkButton, presence, seatOf } from "./parts.js";
import { showSideBySide } from "./side-by-side.js";

/**
 * @typedef {import("./types.js").Race} Race
 * @typedef {import("./types.js").Standing} Standing
 * @typedef {import("./types.js").Screen} Screen
 * @typedef {import("../contests/standings-table.js").Column<Standing>} Column
 */

/** @type {Column} */
const HOME = [
  "Cards home",
  ({ cards_home: value }) =>
    el(
      "div",
      null,
      el("b", null, value),
      el("progress", { max: DECK_SIZE, value, "aria-hidden": true }),
    ),
  "race-lane",
];
/** @type {Column[]} */
const LIVE = [
  ["Face down", (seat) => seat.face_down],
  ["Rows left", (seat) => seat.rows_left],
];
/** @type {Column} */
const REACHED = ["Time", (seat) => (seat.cards_home ? formatClock(seat.seconds) : "–")];
/** @type {Column} */
const RATING = [
  "Rating",
  ({ rating }) => (rating ? `${rating.points} (${signed(rating.gain)})` : ""),
];

/** @param {HTMLElement} host @param {import("./types.js").Context} context @returns {Screen} */
export function spectate(host, { race, me, clock }) {
  const heading = el("span", { role: "timer", "data-figure": "race-clock" });
  const [watching, table] = [el("span", { class: "muted" }), el("div")];
  const note = "The boards stay hidden until the race ends, so that nobody can be told the cards.";
  const clockRow = el("div", { class: "row spread" }, el("h2", null, heading), watching);
  host.replaceChildren(
    el("div", { class: "panel felt stack" }, clockRow, table, el("p", { class: "muted" }, note)),
    proof(race),
  );
  const destroy = everyTick(() => {
    const toGo = Math.ceil(clock.secondsUntil(race.opens_at));
    const left = formatClock(Math.ceil(clock.secondsUntil(race.closes_at)));
    redraw(heading, toGo > 0 ? `Starting in ${toGo}` : `${left} left`);
  });
  /** @param {Race} now */
  function update(now) {
    redraw(watching, `${Math.max(1, now.spectators)} watching`);
    redraw(table, raceStandings(now, me, LIVE));
  }
  update(race);
  return { update, destroy };
}

/** @param {HTMLElement} host @param {import("./types.js").Context} context @returns {Screen} */
export function showResults(host, { race, me }) {
  const [next, replays] = [el("div", { class: "stack", "aria-live": "polite" }), el("div")];
  const table = raceStandings(race, me, race.rated ? [REACHED, RATING] : [REACHED]);
  const mine = seatOf(race, me);
  const told = mine && tellResult({ status: mine.status, place: mine.place, score: mine });
  const heading = told
    ? [el("h2", null, told.headline), el("p", null, `${told.reason} ${aftermath(race, me)}`)]
    : el("h2", null, aftermath(race, me));
  host.replaceChildren(el("div", { class: "panel felt stack" }, heading, table, next), replays);
  host.append(proof(race));
  const games = race.standings.map(({ game, player }) => ({ id: game, name: player }));
  showSideBySide(replays, games, mine?.game);
  /** @param {Race} now */
  function update(now) {
    const review = mine ? [linkButton("Review my game", `/games/${mine.game}/review`)] : [];
    redraw(next, nextSteps(now, me, ...review, linkButton("All races", "/races")));
  }
  update(race);
  return { update };
}

/** @param {Race} race @param {string | null} me @param {Column[]} columns */
function raceStandings({ standings, status }, me, columns) {
  const isLive = status !== "finished";
  return standingsTable({
    label: "Standings",
    rows: standings,
    columns: [HOME, ...columns],
    viewer: me,
    decorate: (seat, name) => [isLive && presence(seat.connected), ...name, endingBadge(seat)],
  });
}

/** @param {Race} race */
function proof(race) {
  const summary = el("summary", null, "Check the deal");
  return el("details", { class: "race-proof muted" }, summary, dealProof(race));
}
