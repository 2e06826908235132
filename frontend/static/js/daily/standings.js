/** The tables on a day's page: a club's or everyone's, kept up to date. */

import { follow } from "../contests/feed.js";
import { el, find, linkButton, redraw } from "../site/dom.js";
import { formatNumber } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { drawLeaderboard } from "./leaderboard-table.js";

/** @import {Leaderboard} from "./leaderboard-table.js" */

const PASSING_MS = 5000;
const WAIT_PER_PLAYER_MS = 20;
const LONGEST_WAIT_MS = 60_000;
/** A chart of fewer players says nothing that their table does not. */
const CROWD = 20;

/**
 * @param {HTMLElement} section From daily/_standings.html.
 * @param {Leaderboard} board
 * @param {(board: Leaderboard) => void} onNews
 */
export function mountStandings(section, board, onNews) {
  const { player = "", club: clubId } = section.dataset;
  const rows = Number(section.dataset.rows);
  const part = (/** @type {string} */ name) => find(`[data-part="${name}"]`, section);

  function show() {
    const club = board.clubs.find(({ id }) => id === clubId);
    const entries = board.entries.slice(0, rows);
    drawLeaderboard(part("table"), club ?? { ...board, entries }, player);
    redraw(part("pages"), club ? moreOfClub(club) : pageLinks(board, rows));
    part("spread").hidden = Boolean(club) || board.total < CROWD;
    if (board.programs > 0) part("tables").hidden = part("programs").hidden = false;
  }

  function followTable() {
    const { period, players, offset, title, sealed } = board;
    follow(`/ws/v1/leaderboards/${period}?players=${players}&offset=${offset}&me=1`, {
      onNews(latest) {
        // Sealing opens replays and practice. Everyone hears at once, and should not ask at once.
        if (latest.sealed !== sealed) {
          const spell = Math.min(LONGEST_WAIT_MS, latest.total * WAIT_PER_PLAYER_MS);
          setTimeout(() => location.reload(), spell * Math.random());
        }
        // The socket serves every reader at once, so its titles are in English.
        const clubs = latest.clubs.map((/** @type {object} */ club) => ({ ...club, title }));
        board = { ...latest, title, clubs };
        show();
        onNews(board);
      },
      onTrouble: (trouble) => redraw(part("link"), trouble),
    });
  }

  part("spread").addEventListener("toggle", async ({ target }) => {
    if (/** @type {HTMLDetailsElement} */ (target).open) {
      (await import("./spread.js")).drawSpread(part("chart"), board);
    }
  });
  show();
  // The page came with a fresh table, and most who can still start are about to leave it.
  setTimeout(followTable, document.getElementById("start") ? PASSING_MS : 0);
}

/** @param {number} total */
const seeAll = (total) => ngettext("See all %(count)s player", "See all %(count)s players", total);

/** @param {import("./leaderboard-table.js").ClubTable} club */
function moreOfClub({ id, period, total, entries }) {
  const href = `/clubs/${id}?period=${period}#daily`;
  return total > entries.length && linkButton(seeAll(total), href, "small");
}

/** @param {Leaderboard} board @param {number} rows */
function pageLinks({ total, offset }, rows) {
  const query = new URLSearchParams(location.search);
  const isPaged = query.has("page");
  /** @param {string} label @param {number} page */
  function link(label, page) {
    query.set("page", String(page));
    return linkButton(label, `?${query}#standings`, "small");
  }
  if (total <= rows) return [];
  if (!isPaged) return [link(seeAll(total), 1)];
  const [current, last] = [offset / rows + 1, Math.ceil(total / rows)];
  const values = { number: formatNumber(current), pages: formatNumber(Math.max(current, last)) };
  return [
    current > 1 && link(pgettext("page", "Previous"), current - 1),
    el("span", { class: "muted" }, gettext("Page %(number)s of %(pages)s", values)),
    current < last && link(pgettext("page", "Next"), current + 1),
  ];
}
