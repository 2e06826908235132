/** Offers to install the app, until the player has answered in this browser. */

import { byId, find } from "../site/dom.js";
import { Slot } from "../site/slot.js";

/** @typedef {Event & {prompt(): Promise<unknown>}} InstallPrompt */

const offer = byId("install");
const answered = new Slot("rouge-noir.install", 1, () => ({}));

/** @param {"prompt" | "iphone"} way */
function show(way) {
  const { value, problem } = answered.read();
  // With no storage, a refusal would be forgotten.
  if (value || problem === "blocked" || matchMedia("(display-mode: standalone)").matches) return;
  for (const other of offer.querySelectorAll(`[data-install]:not([data-install=${way}])`)) {
    other.remove();
  }
  offer.hidden = false;
}

function close() {
  answered.write({});
  offer.hidden = true;
}

for (const button of offer.querySelectorAll("button")) button.addEventListener("click", close);
addEventListener("appinstalled", close);
addEventListener("beforeinstallprompt", (event) => {
  const install = () => /** @type {InstallPrompt} */ (event).prompt();
  find("button[data-install=prompt]", offer).onclick = install;
  show("prompt");
});
// Only Apple's browsers have this property, and they have no prompt. It is true in the app.
if (Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints) show("iphone");
