/** A page of a leaderboard. It shows everything that decides a rank. */

import { follow } from "../contests/feed.js";
import { standingsTable } from "../contests/standings-table.js";
import { el, redraw } from "../site/dom.js";
import { formatClock, formatNumber, shownName } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {Place} from "../results/result.js" */

/**
 * games/daily/schemas.py describes these two.
 *
 * @typedef {import("../contests/standings-table.js").Ranked & Figures} Entry
 * @typedef {object} Figures
 * @property {number} cards_home
 * @property {number | null} moves
 * @property {number | null} seconds
 * @property {number} points
 * @property {number} days
 * @property {number} wins
 * @property {string | null} game
 *
 * @typedef {object} Leaderboard
 * @property {string} period
 * @property {"day" | "week" | "month" | "all"} kind
 * @property {"people" | "programs" | "all"} players
 * @property {string} title
 * @property {boolean} sealed
 * @property {number} total
 * @property {number} average
 * @property {number} offset
 * @property {Entry[]} entries
 * @property {(Entry & {percentile: number, place: Place}) | null} me
 * @property {Place | null} [would_place] Of a guest's result.
 * @property {{low: number, high: number, players: number}[]} histogram
 *
 * @typedef {import("../contests/standings-table.js").Column<Entry>} Column
 */

const MILLISECONDS = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

/** @type {Column[]} */
const DAY_COLUMNS = [
  [
    pgettext("cards", "Home"),
    ({ wins, cards_home }) => [wins ? star() : "", cards_home],
    "number score",
  ],
  [gettext("Moves"), ({ moves }) => formatNumber(moves ?? 0)],
  [gettext("Time"), ({ seconds }) => preciseClock(seconds ?? 0)],
];
/** @type {Column[]} */
const POINTS_COLUMNS = [
  [gettext("Points"), ({ points }) => formatNumber(points), "number score"],
  [gettext("Wins"), ({ wins }) => formatNumber(wins)],
  [gettext("Days"), ({ days }) => formatNumber(days)],
];
/**
 * Fills `host`.
 * @param {HTMLElement} host
 * @param {Leaderboard} board
 * @param {string} viewer
 */
export function drawLeaderboard(host, { kind, players, title, sealed, entries, me }, viewer) {
  const columns = [...(kind === "day" ? DAY_COLUMNS : POINTS_COLUMNS)];
  if (sealed) columns.push([gettext("Game"), replayLink]);
  const label = gettext("Leaderboard: %(period)s", { period: title });
  let nobody = sealed ? gettext("Nobody played.") : gettext("No score has been posted yet.");
  if (players === "programs") nobody = gettext("No program has posted a score.");
  host.classList.toggle("photo-finish", hasPhotoFinish(entries));
  redraw(
    host,
    entries.length > 0
      ? standingsTable({ label, rows: entries, columns, viewer, own: me })
      : el("p", { class: "empty" }, nobody),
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

/** @param {Entry} entry */
function replayLink({ game, player }) {
  const label = gettext("Watch %(name)s", { name: shownName(player) });
  const link = { href: `/games/${game}/replay`, "data-key": game, "aria-label": label };
  return el("a", link, pgettext("a replay", "Watch"));
}

function star() {
  return el("span", { class: "won", role: "img", "aria-label": pgettext("one game", "Won") }, "★ ");
}

/** To the millisecond, because that is what separates two ranks. @param {number} seconds */
function preciseClock(seconds) {
  return [formatClock(seconds), el("small", null, formatNumber(seconds, MILLISECONDS).slice(-4))];
}

/**
 * Keeps a leaderboard up to date, and returns the way to stop.
 * @param {Leaderboard} board
 * @param {number} limit The rows to show.
 * @param {HTMLElement} notice It says why the news has stopped.
 * @param {(board: Leaderboard) => void} onChange
 */
export function followTable({ period, players, offset, title }, limit, notice, onChange) {
  return follow(`/ws/v1/leaderboards/${period}?players=${players}&offset=${offset}&me=1`, {
    // The socket serves every reader at once, so its title is in English.
    onNews: (board) => onChange({ ...board, title, entries: board.entries.slice(0, limit) }),
    onTrouble: (trouble) => redraw(notice, trouble),
  });
}
