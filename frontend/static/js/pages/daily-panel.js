import { showLocalTimes } from "../daily/countdown.js";
import { drawStandings } from "../daily/standings-table.js";
import { pageData } from "../site/dom.js";

/** The table beside the panel has the network first. */
const FOLLOW_AFTER_MS = 1500;

const panel = /** @type {HTMLElement} */ (document.getElementById("daily-panel"));
const host = /** @type {HTMLElement} */ (panel.querySelector('[data-part="table"]'));
const viewer = panel.dataset.player ?? "";
const board = pageData("board");

/** @param {import("../daily/types.js").Leaderboard} latest */
const onChange = (latest) => drawStandings(host, latest, viewer);

async function follow() {
  const { Follower } = await import("../daily/follow.js");
  new Follower(board, { limit: Number(panel.dataset.leaders), signedIn: viewer !== "", onChange });
}

showLocalTimes(panel);
onChange(board);
// Offline, the leaders simply stay as they are.
setTimeout(() => follow().catch(() => {}), FOLLOW_AFTER_MS);
