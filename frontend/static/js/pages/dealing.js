/** Starts the game that an address asks for. Following a link must not store anything by itself. */

import { pickWinnable } from "../coach/winnable.js";
import { showFailure } from "../site/announce.js";
import { api } from "../site/api.js";
import { byId, pageData } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { gettext } from "../words/i18n.js";

/** The kind of deal that the player last chose. */
async function usualDeal() {
  const { dealKind, rules } = settings.all();
  return { deal: dealKind === "random" ? null : await pickWinnable(rules, dealKind), rules };
}

byId("retry").addEventListener("click", () => location.reload());
try {
  const wanted = pageData("wanted");
  const game = await api("POST", "/games", wanted.deal ? wanted : await usualDeal());
  // Replacing this page keeps Back from dealing again.
  location.replace(game.url);
} catch (error) {
  byId("dealing").textContent = gettext("No game was dealt");
  showFailure(error, byId("failure"));
  byId("ways-on").hidden = false;
}
