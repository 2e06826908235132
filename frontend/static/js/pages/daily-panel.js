import { showLocalTimes } from "../daily/countdown.js";
import { drawLeaderboard } from "../daily/leaderboard-table.js";
import { pageData } from "../site/dom.js";
import { redraw } from "../site/redraw.js";

/** The page came with fresh leaders, and most who open it are on their way to a table. */
const FOLLOW_AFTER_MS = 5000;

const panel = /** @type {HTMLElement} */ (document.getElementById("daily-panel"));
const host = /** @type {HTMLElement} */ (panel.querySelector('[data-part="table"]'));
const link = /** @type {HTMLElement} */ (panel.querySelector('[data-part="link"]'));
const viewer = panel.dataset.player ?? "";
const board = pageData("board");

/** @param {import("../daily/types.js").Leaderboard} latest */
function onChange(latest) {
  // The viewer's result was posted, struck or restored, and their streak and record with it.
  if (!latest.me !== !board.me) location.reload();
  drawLeaderboard(host, latest, viewer);
}

async function follow() {
  const { followTable } = await import("../daily/follow.js");
  const onTrouble = (/** @type {string} */ trouble) => redraw(link, trouble);
  followTable(board, { limit: Number(panel.dataset.leaders), onChange, onTrouble });
}

showLocalTimes(panel);
onChange(board);
// Offline, the leaders simply stay as they are.
setTimeout(() => follow().catch(() => {}), FOLLOW_AFTER_MS);
