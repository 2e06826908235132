/** A visitor takes a nickname and starts the daily with one press. */

import { ensurePlayer } from "../site/guest-name.js";
import { once, whileLeaving } from "../site/once.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("start-as-guest"));

async function start() {
  await ensurePlayer(form);
  form.method = "post";
  form.submit();
  await whileLeaving();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("submit", once(start));
