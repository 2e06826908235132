import { whileLeaving } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { runJob } from "./jobs.js";

/**
 * Has each game judged, one at a time, and then shows the page afresh. Leaving part-way loses
 * nothing, since the server keeps each judgement.
 * @param {string[]} games
 * @param {HTMLElement} status
 */
export async function judgeGames(games, status) {
  try {
    for (const [index, game] of games.entries()) {
      const place = { number: index + 1, total: games.length };
      status.textContent = gettext("Reviewing game %(number)s of %(total)s…", place);
      await runJob("judgement", game);
    }
  } finally {
    status.textContent = "";
  }
  location.reload();
  await whileLeaving();
}
