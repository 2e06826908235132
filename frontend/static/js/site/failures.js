/** The one place where a failure becomes words for a player. */

import { gettext } from "../words/i18n.js";

/** Its message is written for a player. Any other error's message is never shown. */
export class PlayerError extends Error {
  forPlayer = true;
}

/** The player changed their mind, or has been told already. There is nothing to show. */
export class Cancelled extends Error {}

/** @typedef {{text: string, remedy?: "reload" | "sign-in"}} Explanation */

/** What Chromium and Firefox, and then Safari, say of a failed `import()`. */
const FAILED_IMPORT = /dynamically imported module|importing a module script failed/i;
const NOT_LOADED = gettext(
  "Part of this page could not be loaded. The site may have been updated.",
);
const NEEDS_CONNECTION = gettext("This needs a connection. Try again when you are back online.");
/** @type {Explanation} */
const UNEXPECTED = { text: gettext("Something went wrong on this page."), remedy: "reload" };
/** These explain answers that have no sentence for a player. Status 0 is no answer. @type {Record<number, Explanation>} */
const BY_STATUS = {
  0: { text: gettext("The server cannot be reached. Check your connection and try again.") },
  401: { text: gettext("You have been signed out. Sign in, and try again."), remedy: "sign-in" },
  403: { text: gettext("This page has expired."), remedy: "reload" },
  404: { text: gettext("That could not be found. It may have been removed."), remedy: "reload" },
  413: { text: gettext("That is too large to send.") },
  422: { text: gettext("The server could not use that. Check what you entered, and try again.") },
  429: { text: gettext("That was too many tries at once. Wait a little, and try again.") },
};
const SERVER_TROUBLE = gettext("The server could not answer just now. Try again in a moment.");

/** @param {any} error Anything that was thrown. @returns {Explanation} */
export function explain(error) {
  if (error?.forPlayer) return { text: error.message };
  if (isFailedImport(error)) {
    // Offline, a reload would lose the page as well.
    return navigator.onLine ? { text: NOT_LOADED, remedy: "reload" } : { text: NEEDS_CONNECTION };
  }
  const status = error?.status;
  return BY_STATUS[status] ?? (status >= 500 ? { text: SERVER_TROUBLE } : UNEXPECTED);
}

/** @param {unknown} error */
export function isFailedImport(error) {
  return error instanceof TypeError && FAILED_IMPORT.test(error.message);
}
