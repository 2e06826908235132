/** The overall standings, a round's results and the podium. */

import { endingBadge } from "../contests/parts.js";
import { standingsTable } from "../contests/standings-table.js";
import { badge, el } from "../site/dom.js";
import { formatClock, formatNumber, ordinal } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";
import { namesOf, pointCount, roundName, VOID_BADGES } from "./words.js";

/** @import {Column} from "../contests/standings-table.js" */
/** @import {Result, Total, Tournament} from "./types.js" */

/**
 * @template Row
 * @typedef {object} Options
 * @property {string | null} [viewer]
 * @property {Row | null} [own]
 * @property {((row: Row) => Node | false) | false} [tool] An organiser's button for each row.
 */

/** @param {number | null | undefined} points */
const shown = (points) => (typeof points === "number" ? formatNumber(points) : "–");

/**
 * @param {Total[]} rows
 * @param {number} played How many rounds to give a column.
 * @param {Options<Total>} [options]
 */
export function totalsTable(rows, played, { viewer = null, own, tool } = {}) {
  /** @type {Column<Total>[]} */
  const columns = Array.from({ length: played }, (_, index) => [
    pgettext("short for a round", "R%(number)s", { number: index + 1 }),
    (row) => roundPoints(row, index),
    `number round-points ${played > 3 ? "many" : ""}`,
  ]);
  columns.push([gettext("Points"), ({ points }) => shown(points), "number score"]);
  if (tool) columns.push([gettext("Manage"), tool, "number tool"]);
  return standingsTable({
    label: gettext("Standings"),
    rows,
    columns,
    viewer,
    own,
    decorate: (row, name) => [...name, row.left && badge(pgettext("a tournament", "Left"))],
  });
}

/** @param {Total} row @param {number} index */
function roundPoints({ round_points: points, dropped }, index) {
  if (dropped !== index + 1) return shown(points[index]);
  const note = gettext("Worst round, not counted");
  const spoken = el("span", { class: "visually-hidden" }, ` (${note})`);
  return el("s", { class: "muted", title: note }, shown(points[index] ?? 0), spoken);
}

/** @param {import("./types.js").Round} round @param {Options<Result>} options */
export function resultsTable({ round, rows, final }, { viewer = null, own, tool }) {
  /** @type {Column<Result>[]} */
  const columns = [
    [gettext("Cards home"), (row) => row.cards_home],
    [gettext("Time"), ({ seconds }) => (seconds ? formatClock(seconds) : "–"), "number reached"],
  ];
  if (final) columns.push([gettext("Points"), ({ points }) => shown(points), "number score"]);
  if (tool) columns.push([gettext("Manage"), tool, "number tool"]);
  /** Nobody is absent until the round is over. @param {Result} row */
  const mark = (row) =>
    row.void && (final || row.void !== "absent")
      ? badge(VOID_BADGES[row.void])
      : (!final || row.status === "won") && endingBadge(row);
  return standingsTable({
    label: roundName(round),
    rows,
    columns,
    viewer,
    own,
    decorate: (row, name) => [...name, mark(row)],
  });
}

/** @param {Tournament} tournament */
export function medallists({ standings, status, cancelled }) {
  if (status !== "finished" || cancelled) return [];
  return standings.filter(({ rank, points }) => rank !== null && rank <= 3 && points > 0);
}

/** Those who tie share a step. @param {Tournament} tournament */
export function podium(tournament) {
  const steps = [1, 2, 3].flatMap((step) => {
    const rows = medallists(tournament).filter(({ rank }) => rank === step);
    if (rows.length === 0) return [];
    return el(
      "li",
      { "data-step": step },
      el("b", { translate: "no" }, namesOf(rows)),
      el("div", null, el("strong", null, ordinal(step)), " ", pointCount(rows[0].points)),
    );
  });
  return steps.length > 0 && el("ol", { class: "steps", "aria-label": gettext("Podium") }, steps);
}
