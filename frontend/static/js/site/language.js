import { gettext } from "../words/i18n.js";
import { toast } from "./announce.js";

/**
 * Shows this page again in another language. The game is in the browser's storage or on the
 * server, so it carries on. Resolves to false if nothing changed.
 * @param {string} language
 */
export async function changeLanguage(language) {
  if (document.querySelector('[data-guest="unsaved"]:not([hidden])')) {
    const warning = gettext("This game is not being saved, so changing language will end it.");
    if (!confirm(warning)) return false;
  }
  const body = new URLSearchParams({ language });
  const response = await fetch("/language", { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    toast(gettext("The language could not be changed. Check your connection."));
    return false;
  }
  // Reloading would send a form again, and going to an address with a fragment loads nothing.
  if (location.hash) location.reload();
  else location.replace(location.pathname + location.search);
  return true;
}
