/** Shows a failure, with the button that mends it if there is one. */

import { gettext } from "../words/i18n.js";
import { toast } from "./announce.js";
import { el } from "./dom.js";
import { Cancelled, explain, isFailedImport } from "./failures.js";

/**
 * @param {unknown} error
 * @param {HTMLElement} [place] Where to write it, if not in a toast.
 */
export function showFailure(error, place) {
  if (error instanceof Cancelled) return;
  const { text, remedy } = explain(error);
  // The player's sentence leaves out what a developer needs.
  if (remedy === "reload") console.warn(error);
  const button = remedy && buttonFor(remedy);
  if (place) place.replaceChildren(text, ...(button ? [" ", button] : []));
  else toast(text, button);
}

/** So that an `import()` needs no handler of its own. */
export function showFailedImports() {
  /** @param {Event} event @param {unknown} error */
  function show(event, error) {
    if (!isFailedImport(error)) return;
    event.preventDefault();
    showFailure(error);
  }
  addEventListener("unhandledrejection", (event) => show(event, event.reason));
  addEventListener("error", (event) => show(event, event.error));
}

/** The address that signs the player in, and comes back to this page. */
export function signInAddress() {
  return `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
}

/** @param {"reload" | "sign-in"} remedy */
function buttonFor(remedy) {
  const look = { class: "button small primary" };
  return remedy === "reload"
    ? el("button", { ...look, type: "button", onclick: () => location.reload() }, gettext("Reload"))
    : el("a", { ...look, href: signInAddress() }, gettext("Sign in"));
}
