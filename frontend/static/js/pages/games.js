import { readStatistics } from "../guest/statistics.js";
import { api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { once, reloadPage } from "../site/once.js";
import { gettext, pgettext } from "../words/i18n.js";

const openImport = async () => (await import("../coach/record-dialogs.js")).openImport();
document.getElementById("import")?.addEventListener("click", once(openImport));

const statistics = document.getElementById("browser-statistics");
const openStatistics = async () => (await import("../guest/statistics-dialog.js")).openStatistics();
statistics?.toggleAttribute("hidden", readStatistics().statistics.totals.played === 0);
statistics?.addEventListener("click", openStatistics);

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.delete) button.onclick = once(() => deleteGame(button.dataset));
}

/** @param {DOMStringMap} game */
async function deleteGame({ delete: id, title = "" }) {
  const sure = await confirmDialog({
    title: gettext("Delete this game?"),
    message: gettext(
      "“%(title)s” will be removed from your games and statistics, with its replay and review. This cannot be undone.",
      { title },
    ),
    confirm: gettext("Delete"),
    cancel: pgettext("a game", "Keep it"),
    danger: true,
  });
  if (!sure) return;
  await api("DELETE", `/games/${id}`).catch((error) => {
    // Another tab has deleted it already.
    if (error.status !== 404) throw error;
  });
  await reloadPage();
}
