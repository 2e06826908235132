/** Away from the table, says which of the player's games have moves that the server lacks. */

import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { plural } from "../site/format.js";
import { queuesOf } from "./outbox.js";

export async function mentionUnsentMoves() {
  // The list leaves out the games of anyone else who uses this browser.
  const { games } = await api("GET", "/games?limit=100").catch(() => ({ games: [] }));
  for (const { id, title, url, status } of games) {
    const queues = queuesOf(id);
    if (queues.length === 0) continue;
    const moves = plural(queues[0].queue.length, "move");
    const notice = el("p", { class: "notice row spread", role: "status" });
    if (status === "playing") {
      const text = `${title} has ${moves} waiting in this browser. Until you open the game, records and downloads are incomplete.`;
      notice.append(text, el("a", { class: "button small", href: url }, "Open the game"));
    } else {
      notice.append(`${title} ended before the server had confirmed ${moves} made here.`);
      for (const { remove } of queues) remove();
    }
    document.querySelector("main")?.prepend(notice);
  }
}
