/** A page of a leaderboard. It shows everything that decides a rank. */

import { el } from "../site/dom.js";
import { formatClock, formatNumber } from "../site/format.js";

/**
 * @typedef {import("./types.js").Entry} Entry
 * @typedef {[heading: string, cell: (entry: Entry) => (Node | string)[] | string]} Column
 */

const PODIUM = 3;

/** @type {Column[]} */
const DAY_COLUMNS = [
  ["Home", ({ wins, cards_home }) => [wins ? star() : "", String(cards_home)]],
  ["Moves", ({ moves }) => formatNumber(moves ?? 0)],
  ["Time", ({ seconds }) => preciseClock(seconds ?? 0)],
];
/** @type {Column[]} */
const POINTS_COLUMNS = [
  ["Points", ({ points }) => formatNumber(points)],
  ["Wins", ({ wins }) => formatNumber(wins)],
  ["Days", ({ days }) => formatNumber(days)],
];
/** @type {Column} */
const REPLAY_COLUMN = [
  "Game",
  ({ game, player }) => [
    el("a", { href: `/games/${game}/replay`, "aria-label": `Watch ${player}` }, "Watch"),
  ],
];

/**
 * Fills `host`. The viewer's own row is added, set apart, when it is not on this page.
 * @param {HTMLElement} host
 * @param {import("./types.js").Leaderboard} board
 * @param {string} viewer
 */
export function drawStandings(host, { kind, title, sealed, entries, me }, viewer) {
  const columns = kind === "day" ? [...DAY_COLUMNS] : POINTS_COLUMNS;
  if (sealed) columns.push(REPLAY_COLUMN);
  const rows = entries.map((entry) => row(entry, columns, viewer));
  if (me && rows.length && !entries.some(({ player }) => player === viewer)) {
    const isAbove = me.rank < entries[entries.length - 1].rank;
    rows.splice(isAbove ? 0 : rows.length, 0, row(me, columns, viewer));
    rows.at(isAbove ? 1 : -1)?.classList.add("apart");
  }
  const headings = ["Rank", "Player", ...columns.map(([heading]) => heading)].map((text, index) =>
    el("th", { scope: "col", class: index === 1 ? null : "number" }, text),
  );
  const table = el(
    "table",
    { class: "data-table", "aria-label": `Leaderboard: ${title}` },
    el("thead", null, el("tr", null, headings)),
    el("tbody", null, rows),
  );
  const nobody = sealed ? "Nobody played." : "No score has been posted yet.";
  host.classList.add("standings-table");
  host.classList.toggle("photo-finish", hasPhotoFinish(entries));
  replaceKeepingFocus(host, rows.length ? table : el("p", { class: "empty" }, nobody));
}

/**
 * A live update must not throw a keyboard off the link that it is on.
 * @param {HTMLElement} host
 * @param {...Node} children
 */
export function replaceKeepingFocus(host, ...children) {
  const focused = host.querySelector("a:focus")?.getAttribute("href");
  host.replaceChildren(...children);
  const links = [...host.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** @param {Entry} entry @param {Column[]} columns @param {string} viewer */
function row(entry, columns, viewer) {
  const { rank, player } = entry;
  const isMine = player === viewer;
  return el(
    "tr",
    { class: `${isMine ? "mine" : ""} ${rank <= PODIUM ? "podium" : ""}`, "aria-current": isMine },
    el("td", { class: "number" }, formatNumber(rank)),
    el("th", { scope: "row" }, el("a", { href: `/players/${encodeURIComponent(player)}` }, player)),
    columns.map(([, cell], index) =>
      el("td", { class: index ? "number" : "number score" }, cell(entry)),
    ),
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
