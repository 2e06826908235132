/** The five computers' results on a day's deal, and how the player did against them. */

import { levelsWith, tellComputers } from "../results/computers.js";
import { api } from "../site/api.js";
import { badge, dataTable, el } from "../site/dom.js";
import { formatClock, formatNumber } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {Rival} from "../results/computers.js" */
/** @import {Score} from "../results/result.js" */

/** @typedef {Score & {level: number, outcome: Rival["outcome"] | null}} ComputerResult */

/** On a new site the worker may need a few seconds to play the deal. */
export const RETRY_MS = 2000;
export const TRIES = 30;

/** "You beat levels 1 to 3." @param {Pick<ComputerResult, "level" | "outcome">[]} computers */
export function tellLevels(computers) {
  const met = computers.flatMap(({ level, outcome }) => (outcome ? [{ level, outcome }] : []));
  const beaten = levelsWith(met, "beaten");
  const [first, last] = [Math.min(...beaten), Math.max(...beaten)];
  const isRange = beaten.length > 2 && beaten.length === last - first + 1;
  const listed = met.filter(({ outcome }) => (isRange ? outcome === "tied" : outcome !== "lost"));
  const range = isRange ? gettext("You beat levels %(first)s to %(last)s.", { first, last }) : "";
  const told = `${range} ${tellComputers(listed, true)}`.trim();
  return told || (met.length ? gettext("Every computer did better this time.") : "");
}

/** @param {ComputerResult[]} computers */
function resultsTable(computers) {
  const figures = [gettext("Cards home"), gettext("Moves"), gettext("Time")];
  const headings = [
    el("th", { scope: "col" }, pgettext("of a computer", "Level")),
    ...figures.map((name) => el("th", { scope: "col", class: "number" }, name)),
  ];
  const rows = computers.map(({ level, cards_home: home, moves, seconds, outcome }) => {
    const beaten = outcome === "beaten" && badge(pgettext("a computer", "Beaten"), "success");
    const values = [formatNumber(home), formatNumber(moves), formatClock(seconds)];
    const cells = values.map((value) => el("td", { class: "number" }, value));
    return el("tr", null, el("th", { scope: "row" }, `${level} `, beaten), cells);
  });
  return dataTable({}, headings, rows);
}

/** @param {HTMLElement} host @param {ComputerResult[]} computers */
export function showComputers(host, computers, { folded = false } = {}) {
  const told = tellLevels(computers);
  const table = resultsTable(computers);
  host.replaceChildren(
    told && el("p", null, el("strong", null, told)),
    folded
      ? el("details", null, el("summary", null, gettext("The computers’ results")), table)
      : table,
  );
}

/** @param {HTMLElement} host @param {string} day */
export async function waitForComputers(host, day) {
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await api("GET", `/daily/days/${day}`).catch(() => null);
    if (answer?.computers?.length) return showComputers(host, answer.computers);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
