/** Starts the game that an address asks for. Following a link must not store anything by itself. */

import { pageData } from "../site/dom.js";
import { showFailure } from "../site/show-failure.js";
import { createGame } from "../sync/create-game.js";
import { gettext } from "../words/i18n.js";

const [heading, failure, waysOn, retry] = ["dealing", "failure", "ways-on", "retry"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

retry.addEventListener("click", () => location.reload());
try {
  // Replacing this page keeps Back from dealing again.
  location.replace(await createGame(pageData("wanted")));
} catch (error) {
  heading.textContent = gettext("No game was dealt");
  showFailure(error, failure);
  waysOn.hidden = false;
}
