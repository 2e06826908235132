/** A full leaderboard: where the viewer stands, a page of rows, and a chart of everyone. */

import { tellPlace } from "../results/result.js";
import { drawChart } from "../site/chart.js";
import { el, find, redraw } from "../site/dom.js";
import { formatNumber } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";
import { drawLeaderboard, followTable } from "./leaderboard-table.js";
import { tellAverage, tellCrowd, tellGuestResult } from "./result.js";

/** @import {Leaderboard} from "./leaderboard-table.js" */

const PASSING_MS = 5000;
const WAIT_PER_PLAYER_MS = 20;
const LONGEST_WAIT_MS = 60_000;

/**
 * @param {HTMLElement} section From daily/_standings.html.
 * @param {HTMLElement} spread From daily/_spread.html.
 * @param {Leaderboard} board
 * @param {boolean} showsMyResult Then the page changes if that is struck or restored.
 */
export function mountStandings(section, spread, board, showsMyResult) {
  const viewer = section.dataset.player ?? "";
  const limit = Number(section.dataset.pageSize);
  const live = /** @type {HTMLInputElement} */ (part(section, "live"));
  const chart = drawChart(part(spread, "chart"), chartOf(board));
  /** @type {(() => void) | null} */
  let unfollow = null;

  /** @param {Leaderboard} latest */
  function show(latest) {
    // Sealing opens much more than the table: the seed, replays and practice.
    if (latest.sealed !== board.sealed) {
      // Everyone hears of it at once, and should not all ask at once.
      const spell = Math.min(LONGEST_WAIT_MS, latest.total * WAIT_PER_PLAYER_MS);
      setTimeout(() => location.reload(), spell * Math.random());
    }
    if (showsMyResult && !latest.me !== !board.me) location.reload();
    board = latest;
    const asGuest = board.would_place ? [el("b", null, tellGuestResult(board)), " "] : [];
    part(section, "summary").replaceChildren(...asGuest, ...summaryOf(board));
    drawLeaderboard(part(section, "table"), board, viewer);
    drawPages(part(section, "pages"), board, limit);
    spread.hidden = board.total === 0;
    chart.update(chartOf(board));
  }

  function follow() {
    unfollow?.();
    redraw(part(section, "link"));
    unfollow = live.checked ? followTable(board, limit, part(section, "link"), show) : null;
  }

  live.addEventListener("change", follow);
  show(board);
  // The page came with a fresh table, and most who can still start are about to leave it.
  setTimeout(follow, document.querySelector('form[action$="/start"]') ? PASSING_MS : 0);
}

/** @param {HTMLElement} root @param {string} name */
const part = (root, name) => find(`[data-part="${name}"]`, root);

/** @param {Leaderboard} board */
function summaryOf(board) {
  const { total, me } = board;
  if (total === 0) return [];
  if (me) return [el("b", null, tellPlace(me.place)), " ", tellCrowd(board)];
  const players = gettext("Players: %(number)s.", { number: formatNumber(total) });
  return [players, " ", tellAverage(board)];
}

/** @param {HTMLElement} host @param {Leaderboard} board @param {number} limit */
function drawPages(host, { total, offset }, limit) {
  const current = offset / limit + 1;
  const last = Math.max(current, Math.ceil(total / limit));
  /** @param {string} label @param {number} page @param {boolean} wanted */
  const link = (label, page, wanted) => {
    const query = new URLSearchParams(location.search);
    query.set("page", String(page));
    const href = `?${query}#standings`;
    return wanted && el("a", { class: "button small", href, "data-key": label }, label);
  };
  const values = { number: formatNumber(current), pages: formatNumber(last) };
  host.hidden = last === 1;
  redraw(
    host,
    link(pgettext("page", "First"), 1, current > 2),
    link(pgettext("page", "Previous"), current - 1, current > 1),
    el("span", null, gettext("Page %(number)s of %(pages)s", values)),
    link(pgettext("page", "Next"), current + 1, current < last),
    link(pgettext("page", "Last"), last, current < last - 1),
  );
}

/** @param {Leaderboard} board @returns {import("../site/chart.js").ChartSpec} */
function chartOf({ kind, histogram, me }) {
  const unit = kind === "day" ? gettext("Cards home") : gettext("Points");
  const width = histogram[1]?.low ?? 1;
  const inSteps = gettext("%(unit)s, in steps of %(step)s", { unit, step: formatNumber(width) });
  const mine = me && (kind === "day" ? me.cards_home : me.points);
  return {
    type: "bar",
    label:
      kind === "day"
        ? gettext("How many players have each score, in cards home")
        : gettext("How many players have each score, in points"),
    height: 190,
    x: { label: width > 1 ? inSteps : unit },
    y: { label: gettext("Players") },
    series: [
      { name: gettext("Players"), points: histogram.map(({ low, players }) => [low, players]) },
    ],
    markers:
      mine === null ? [] : [{ x: mine - (mine % width), label: pgettext("on a chart", "You") }],
  };
}
