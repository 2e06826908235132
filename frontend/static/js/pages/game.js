import { addCoach } from "../coach/plugin.js";
import { pageData } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";

const game = pageData("game");
const table = mountOnlineTable(/** @type {HTMLElement} */ (document.getElementById("table")), game);
if (game.mode === "practice") {
  table.addAction({
    label: "Live link",
    run: async () => (await import("../races/live-link.js")).openLiveLink(game.id),
  });
  addCoach(table, game.id);
}
