/** The table of standings, for every kind of contest. Its styles are css/contests/standings.css. */

import { badge, dataTable, el } from "../site/dom.js";
import { formatNumber, isDeleted, shownName } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {Child} from "../site/dom.js" */

/**
 * @typedef {"person" | "guest" | "program" | "computer" | "deleted"} PlayerKind
 * @typedef {{rank: number | null, player: string, kind: PlayerKind, held?: boolean}} Ranked
 */
/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child | Child[], look?: string]} Column
 */

const PODIUM = 3;
/** @type {Record<string, string>} */
const LABELS = {
  guest: gettext("Guest"),
  program: gettext("Program"),
  computer: gettext("Computer"),
};
const WITHOUT_PROFILE = ["guest", "computer", "deleted"];

/**
 * @template {Ranked} Row
 * @param {object} standings
 * @param {string} standings.label
 * @param {Row[]} standings.rows In order.
 * @param {Column<Row>[]} standings.columns Those after the rank and the player.
 * @param {string | null} standings.viewer
 * @param {Row | null} [standings.own] The viewer's row. If not among `rows`, it is set apart.
 * @param {(row: Row, name: Child[]) => Child[]} [standings.decorate] Adds marks around a name.
 */
export function standingsTable({ label, rows, columns, viewer, own, decorate }) {
  /** @param {Row} row */
  function draw(row) {
    const { rank, player } = row;
    const isMine = player === viewer;
    const look = [isMine && "mine", rank !== null && rank <= PODIUM && "podium"].filter(Boolean);
    const name = playerName(row);
    const flag = viewer && !isMine ? reportLink(row) : null;
    // A tap gives the row the focus, which shows its flag.
    const tabindex = flag ? -1 : null;
    return el(
      "tr",
      { class: look.join(" "), "aria-current": isMine, "data-player": player, tabindex },
      el("td", { class: "number" }, rank === null ? "–" : formatNumber(rank)),
      el("th", { scope: "row" }, el("div", null, decorate?.(row, name) ?? name), flag),
      columns.map(([, cell, look = "number"]) => el("td", { class: look }, cell(row))),
    );
  }

  const body = rows.map(draw);
  if (own && !rows.some(({ player }) => player === own.player)) {
    const isAbove = rows.some(({ rank }) => (rank ?? 0) > (own.rank ?? Infinity));
    body.splice(isAbove ? 0 : body.length, 0, draw(own));
    body.at(isAbove ? 1 : -1)?.classList.add("apart");
  }
  const headings = [
    el("th", { scope: "col", class: "number" }, gettext("Rank")),
    el("th", { scope: "col" }, gettext("Player")),
    ...columns.map(([text, , look = "number"]) => el("th", { scope: "col", class: look }, text)),
  ];
  const table = dataTable({ "aria-label": label }, headings, body);
  return el("div", { class: "standings-table" }, table);
}

/** A link only if there is a profile to open. @param {Ranked} row @returns {Child[]} */
function playerName({ player, kind, held }) {
  const href = `/players/${encodeURIComponent(player)}`;
  return [
    WITHOUT_PROFILE.includes(kind) || isDeleted(player)
      ? el("span", { class: "player-name" }, shownName(player))
      : el("a", { class: "player-name", href, "data-key": href }, player),
    held ? badge(pgettext("one game", "Held"), "gold") : kind in LABELS && badge(LABELS[kind]),
  ];
}

/** templates/moderation/_report_link.html draws the same. @param {Ranked} row */
function reportLink({ player, kind }) {
  if (kind === "computer" || kind === "deleted" || isDeleted(player)) return null;
  const page = `/players/${encodeURIComponent(player)}/report`;
  const href = `${page}?next=${encodeURIComponent(location.pathname + location.search)}`;
  const title = pgettext("verb", "Report");
  return el("a", { class: "report", href, title, "aria-label": title, "data-key": page });
}
