/** Shows a failure, with the button that mends it if there is one. */

import { gettext } from "../words/i18n.js";
import { toast } from "./announce.js";
import { el, plainButton } from "./dom.js";
import { Cancelled, explain } from "./failures.js";

/**
 * @param {unknown} error
 * @param {HTMLElement} [place] Where to write it, if not in a toast.
 */
export function showFailure(error, place) {
  if (error instanceof Cancelled) return;
  const { text, remedy } = explain(error);
  // The player's sentence leaves out what a developer needs.
  if (remedy === "reload") console.warn(error);
  const buttons = {
    reload: plainButton(gettext("Reload"), () => location.reload(), "small primary"),
    "sign-in": el(
      "a",
      { class: "button small primary", href: signInAddress() },
      gettext("Sign in"),
    ),
  };
  const button = remedy && buttons[remedy];
  if (place) place.replaceChildren(text, ...(button ? [" ", button] : []));
  else toast(text, button);
}

/** The address that signs the player in, and comes back to this page. */
export function signInAddress() {
  return `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
}
