import { addCoach } from "../coach/plugin.js";
import { byId, pageData } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { gettext } from "../words/i18n.js";

const game = pageData("game");
const table = mountOnlineTable(byId("table"), game);
table.endPanel.tell({ source: game.source });
if (game.practice) {
  table.addAction({
    label: gettext("Live link"),
    run: async () => (await import("../races/live-link.js")).openLiveLink(game.id),
  });
}
if (game.terms.coach) addCoach(table, game.id);
