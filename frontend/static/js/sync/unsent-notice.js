/** Away from the table, says which of the player's games have moves that the server lacks. */

import { api } from "../site/api.js";
import { el, linkButton } from "../site/dom.js";
import { gettext, ngettext } from "../words/i18n.js";
import { queuesOf } from "./outbox.js";

export async function mentionUnsentMoves() {
  // The list leaves out the games of anyone else who uses this browser.
  const { games } = await api("GET", "/games?limit=100").catch(() => ({ games: [] }));
  for (const { id, title, url, status } of games) {
    const queues = queuesOf(id);
    if (queues.length === 0) continue;
    const count = queues[0].queue.length;
    const notice = el("p", { class: "notice row spread", role: "status" });
    if (status === "playing") {
      const text = ngettext(
        "%(title)s has %(count)s move waiting in this browser. Until you open the game, records and downloads are incomplete.",
        "%(title)s has %(count)s moves waiting in this browser. Until you open the game, records and downloads are incomplete.",
        count,
        { title },
      );
      notice.append(text, linkButton(gettext("Open the game"), url, "small"));
    } else {
      notice.textContent = ngettext(
        "%(title)s ended before the server had confirmed %(count)s move made here.",
        "%(title)s ended before the server had confirmed %(count)s moves made here.",
        count,
        { title },
      );
      for (const { remove } of queues) remove();
    }
    document.querySelector("main")?.prepend(notice);
  }
}
