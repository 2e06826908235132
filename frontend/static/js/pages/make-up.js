import { addCoach } from "../coach/plugin.js";
import { byId, pageData } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { isOver } from "../table/session.js";
import { gettext } from "../words/i18n.js";

const [game, ending, kept] = [pageData("game"), byId("ending"), byId("kept")];
const table = mountOnlineTable(byId("table"), game, {
  onNewGame: undefined,
  onRestart: undefined,
  resignLabel: gettext("Finish here"),
  endContent: () => ending,
});
if (game.terms.coach) addCoach(table, game.id);
// Starting is what counts, so nobody should think that the streak rests on a win.
if (!isOver(game) && !game.moves) {
  const dismiss = table.say({ text: kept.textContent ?? "" });
  table.watch(() => isOver(table.session.snapshot) && dismiss());
}
