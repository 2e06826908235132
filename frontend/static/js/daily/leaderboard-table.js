/** A page of a leaderboard. It shows everything that decides a rank. */

import { standingsTable } from "../contests/standings-table.js";
import { el } from "../site/dom.js";
import { formatClock, formatNumber } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { shownName } from "../site/shown-name.js";
import { gettext, pgettext } from "../words/i18n.js";

/**
 * @typedef {import("./types.js").Entry} Entry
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
/** @type {Column} */
const REPLAY_COLUMN = [
  gettext("Game"),
  ({ game, player }) => [
    el(
      "a",
      {
        href: `/games/${game}/replay`,
        "data-key": game,
        "aria-label": gettext("Watch %(name)s", { name: shownName(player) }),
      },
      pgettext("a replay", "Watch"),
    ),
  ],
];

/**
 * Fills `host`.
 * @param {HTMLElement} host
 * @param {import("./types.js").Leaderboard} board
 * @param {string} viewer
 */
export function drawLeaderboard(host, { kind, players, title, sealed, entries, me }, viewer) {
  const columns = kind === "day" ? [...DAY_COLUMNS] : POINTS_COLUMNS;
  if (sealed) columns.push(REPLAY_COLUMN);
  const label = gettext("Leaderboard: %(period)s", { period: title });
  let nobody = sealed ? gettext("Nobody played.") : gettext("No score has been posted yet.");
  if (players === "programs") nobody = gettext("No program has posted a score.");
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
  return el("span", { class: "won", role: "img", "aria-label": pgettext("one game", "Won") }, "★ ");
}

/** To the millisecond, because that is what separates two ranks. @param {number} seconds */
function preciseClock(seconds) {
  return [formatClock(seconds), el("small", null, formatNumber(seconds, MILLISECONDS).slice(-4))];
}
