import { showCountdown } from "../daily/countdown.js";
import { drawLeaderboard, followTable } from "../daily/leaderboard-table.js";
import { byId, find, pageData } from "../site/dom.js";

/** The page came with fresh leaders, and most who open it are on their way to a table. */
const FOLLOW_AFTER_MS = 5000;

const panel = byId("daily-panel");
const { player = "", leaders } = panel.dataset;
const board = pageData("board");

/** @param {import("../daily/leaderboard-table.js").Leaderboard} latest */
function onChange(latest) {
  // The viewer's result was posted, struck or restored, and their streak and record with it.
  if (!latest.me !== !board.me) location.reload();
  drawLeaderboard(find('[data-part="table"]', panel), latest, player);
}

showCountdown(panel);
onChange(board);
const notice = find('[data-part="link"]', panel);
setTimeout(() => followTable(board, Number(leaders), notice, onChange), FOLLOW_AFTER_MS);
