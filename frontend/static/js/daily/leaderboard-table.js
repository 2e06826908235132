/** A page of a leaderboard, everyone's or a club's. */

import { standingsTable } from "../contests/standings-table.js";
import { el, redraw } from "../site/dom.js";
import { formatClock, formatList, formatNumber, shownName } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @import {Place} from "../results/result.js" */

/**
 * games/daily/schemas.py and games/clubs/daily_tables.py describe these.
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
 * @typedef {object} Table
 * @property {string} period
 * @property {"day" | "week" | "month" | "all"} kind
 * @property {string} title
 * @property {boolean} sealed
 * @property {number} total
 * @property {number} offset
 * @property {Entry[]} entries
 * @property {(Entry & {place: Place}) | null} me
 *
 * @typedef {Table & Site} Leaderboard
 * @typedef {object} Site
 * @property {"people" | "programs" | "all"} players
 * @property {number} programs
 * @property {Place | null} [would_place] Of a guest's result.
 * @property {{low: number, high: number, players: number}[]} histogram
 * @property {ClubTable[]} clubs
 *
 * @typedef {Table & Club} ClubTable
 * @typedef {object} Club
 * @property {string} id
 * @property {string} name
 * @property {Place | null} place
 * @property {Entry[]} guests
 * @property {string[]} yet_to_play
 * @property {number} remaining
 *
 * @typedef {import("../contests/standings-table.js").Column<Entry>} Column
 */

/** @type {Column[]} */
const DAY_COLUMNS = [
  [
    pgettext("cards", "Home"),
    ({ wins, cards_home }) => [wins ? star() : "", cards_home],
    "number score",
  ],
  [gettext("Moves"), ({ moves }) => formatNumber(moves ?? 0)],
  [gettext("Time"), ({ seconds }) => formatClock(seconds ?? 0)],
];
/** @type {Column[]} */
const POINTS_COLUMNS = [
  [gettext("Points"), ({ points }) => formatNumber(points), "number score"],
  [gettext("Wins"), ({ wins }) => formatNumber(wins)],
  [gettext("Days"), ({ days }) => formatNumber(days)],
];

/**
 * A club's guests stand where they would be ranked, but have no rank.
 * @param {HTMLElement} host
 * @param {Table & Partial<ClubTable> & {players?: string}} board
 * @param {string} viewer
 */
export function drawLeaderboard(host, board, viewer) {
  const { kind, players, title, sealed, entries, me, guests = [], yet_to_play = [] } = board;
  const columns = [...(kind === "day" ? DAY_COLUMNS : POINTS_COLUMNS)];
  if (sealed) columns.push([gettext("Game"), replayLink]);
  const label = gettext("Leaderboard: %(period)s", { period: title });
  const rows = [...(board.offset ? [] : guests), ...entries]
    .sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0))
    .map((row) => (guests.includes(row) ? { ...row, rank: null } : row));
  let nobody = sealed ? gettext("Nobody played.") : gettext("No score has been posted yet.");
  if (players === "programs") nobody = gettext("No program has posted a score.");
  redraw(
    host,
    rows.length > 0
      ? standingsTable({ label, rows, columns, viewer, own: me })
      : el("p", { class: "help daily-nobody" }, nobody),
    yet_to_play.length > 0 &&
      el("p", { class: "help daily-waiting" }, tellWaiting(yet_to_play, board.remaining ?? 0)),
  );
}

/** @param {string[]} names @param {number} remaining How many there are in all. */
function tellWaiting(names, remaining) {
  const more = remaining - names.length;
  const rest = more > 0 ? [ngettext("%(count)s other", "%(count)s others", more)] : [];
  return gettext("Yet to play: %(names)s", { names: formatList([...names, ...rest]) });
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
