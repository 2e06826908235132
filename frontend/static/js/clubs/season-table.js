import { standingsTable } from "../contests/standings-table.js";
import { formatNumber } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/**
 * @typedef {import("../contests/standings-table.js").Ranked
 *   & {points: number, played: number, wins: number}} SeasonRow
 */

/** @type {import("../contests/standings-table.js").Column<SeasonRow>[]} */
const COLUMNS = [
  [gettext("Points"), ({ points }) => formatNumber(points), "number score"],
  [pgettext("tournaments", "Played"), ({ played }) => formatNumber(played)],
  [gettext("Wins"), ({ wins }) => formatNumber(wins)],
];

/**
 * @param {{number: number, entries: SeasonRow[], me: SeasonRow | null}} season
 * @param {string | null} viewer
 */
export function seasonTable({ number, entries, me }, viewer) {
  const label = gettext("Season %(number)s", { number });
  return standingsTable({ label, rows: entries, columns: COLUMNS, viewer, own: me });
}
