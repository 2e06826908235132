/** The five computers' results on a day's deal, and how the player did against them. */

import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { formatClock, formatList, formatNumber } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/**
 * @typedef {object} ComputerResult
 * @property {number} level
 * @property {number} cards_home
 * @property {number} moves
 * @property {number} seconds
 * @property {"beaten" | "tied" | "lost" | null} outcome From the player's side.
 */

const RETRY_MS = 2000;
const TRIES = 30;

/** "You beat levels 1 to 3." @param {Pick<ComputerResult, "level" | "outcome">[]} computers */
export function tellLevels(computers) {
  const [beaten, tied, lost] = ["beaten", "tied", "lost"].map((outcome) =>
    computers.filter((each) => each.outcome === outcome).map((each) => each.level),
  );
  const told = [];
  if (beaten.length) told.push(tellBeaten(beaten));
  if (tied.length) {
    told.push(
      ngettext(
        "You tied with level %(levels)s.",
        "You tied with levels %(levels)s.",
        tied.length,
        listed(tied),
      ),
    );
  }
  return told.join(" ") || (lost.length ? gettext("Every computer did better this time.") : "");
}

/** @param {number[]} levels */
function tellBeaten(levels) {
  const [first, last] = [Math.min(...levels), Math.max(...levels)];
  if (levels.length > 2 && levels.length === last - first + 1) {
    return gettext("You beat levels %(first)s to %(last)s.", { first, last });
  }
  return ngettext(
    "You beat level %(levels)s.",
    "You beat levels %(levels)s.",
    levels.length,
    listed(levels),
  );
}

/** @param {number[]} levels */
function listed(levels) {
  return { levels: formatList(levels.map(String)) };
}

/** @param {ComputerResult[]} computers */
function resultsTable(computers) {
  const figures = [gettext("Cards home"), gettext("Moves"), gettext("Time")];
  const head = el(
    "tr",
    null,
    el("th", { scope: "col" }, pgettext("of a computer", "Level")),
    figures.map((name) => el("th", { scope: "col", class: "number" }, name)),
  );
  const rows = computers.map(({ level, cards_home: home, moves, seconds, outcome }) =>
    el(
      "tr",
      null,
      el(
        "th",
        { scope: "row" },
        `${level} `,
        outcome === "beaten" &&
          el("span", { class: "badge success" }, pgettext("a computer", "Beaten")),
      ),
      [formatNumber(home), formatNumber(moves), formatClock(seconds)].map((figure) =>
        el("td", { class: "number" }, figure),
      ),
    ),
  );
  return el("table", { class: "data-table" }, el("thead", null, head), el("tbody", null, rows));
}

/**
 * Fills `host` once the results are known: on a new site the worker may need a few seconds.
 * @param {HTMLElement} host
 * @param {string} day
 * @param {{known?: ComputerResult[], folded?: boolean}} options
 */
export async function showComputers(host, day, { known = [], folded = false }) {
  const computers = known.length ? known : await waitForResults(day);
  if (!computers.length) return;
  const told = tellLevels(computers);
  const table = resultsTable(computers);
  host.replaceChildren(
    told && el("p", null, el("strong", null, told)),
    folded
      ? el("details", null, el("summary", null, gettext("The computers’ results")), table)
      : table,
  );
}

/** @param {string} day @returns {Promise<ComputerResult[]>} */
async function waitForResults(day) {
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await api("GET", `/daily/days/${day}`).catch(() => null);
    if (answer?.computers?.length) return answer.computers;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return [];
}
