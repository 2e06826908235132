/** A page of a leaderboard. It shows everything that decides a rank. */

import { standingsTable } from "../contests/standings-table.js";
import { el } from "../site/dom.js";
import { formatClock, formatNumber } from "../site/format.js";
import { redraw } from "../site/redraw.js";

/**
 * @typedef {import("./types.js").Entry} Entry
 * @typedef {import("../contests/standings-table.js").Column<Entry>} Column
 */

/** @type {Column[]} */
const DAY_COLUMNS = [
  ["Home", ({ wins, cards_home }) => [wins ? star() : "", cards_home], "number score"],
  ["Moves", ({ moves }) => formatNumber(moves ?? 0)],
  ["Time", ({ seconds }) => preciseClock(seconds ?? 0)],
];
/** @type {Column[]} */
const POINTS_COLUMNS = [
  ["Points", ({ points }) => formatNumber(points), "number score"],
  ["Wins", ({ wins }) => formatNumber(wins)],
  ["Days", ({ days }) => formatNumber(days)],
];
/** @type {Column} */
const REPLAY_COLUMN = [
  "Game",
  ({ game, player }) => [
    el(
      "a",
      { href: `/games/${game}/replay`, "data-key": game, "aria-label": `Watch ${player}` },
      "Watch",
    ),
  ],
];

/**
 * Fills `host`.
 * @param {HTMLElement} host
 * @param {import("./types.js").Leaderboard} board
 * @param {string} viewer
 */
export function drawLeaderboard(host, { kind, title, sealed, entries, me }, viewer) {
  const columns = kind === "day" ? [...DAY_COLUMNS] : POINTS_COLUMNS;
  if (sealed) columns.push(REPLAY_COLUMN);
  const label = `Leaderboard: ${title}`;
  const nobody = sealed ? "Nobody played." : "No score has been posted yet.";
  host.classList.toggle("photo-finish", hasPhotoFinish(entries));
  redraw(
    host,
    entries.length > 0
      ? standingsTable({ label, rows: entries, columns, viewer, own: me })
      : el("p", { class: "empty standings-empty" }, nobody),
  );
}

/**
 * Whether a fraction of a second decides a rank. If not, a narrow table hides the fractions.
 * @param {Entry[]} entries
 */
function hasPhotoFinish(entries) {
  const rounded = entries.map(
    (each) => `${each.points} ${each.moves} ${formatClock(each.seconds ?? 0)}`,
  );
  return new Set(rounded).size < new Set(entries.map(({ rank }) => rank)).size;
}

function star() {
  return el("span", { class: "won", role: "img", "aria-label": "Won" }, "★ ");
}

/** To the millisecond, because that is what separates two ranks. @param {number} seconds */
function preciseClock(seconds) {
  return [formatClock(seconds), el("small", null, seconds.toFixed(3).slice(-4))];
}
