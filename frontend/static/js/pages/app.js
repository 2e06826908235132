/** Every page runs this, for the account's settings, guest play offline, and play that only this browser has. */

import "../site/header.js";
import { followAccount } from "../site/settings.js";
import { keysFrom } from "../site/slot.js";

/** The worker waits, so that the first game has the network to itself. */
const REGISTER_AFTER_MS = 1000;

/** @param {string} prefix */
const isStored = (prefix) => keysFrom(prefix).length > 0;

addEventListener("load", () => setTimeout(keepOffline, REGISTER_AFTER_MS));
const accountSettings = document.documentElement.dataset.settings;
if (accountSettings) followAccount(JSON.parse(accountSettings));
if (isStored("rouge-noir.puzzles.latest") && !document.body.hasAttribute("data-offline")) {
  const player = document.body.dataset.signedIn;
  import("../puzzles/latest-try.js").then(({ forgetTryUnlessBy }) => forgetTryUnlessBy(player));
}
if (document.body.hasAttribute("data-signed-in")) {
  // A guest plays on at the browser's own table.
  if (isStored("rouge-noir.guest.game") && !document.body.hasAttribute("data-guest")) {
    import("../guest/bring-along.js").then(({ offerGuestGame }) => offerGuestGame());
  }
  // A table sends its own moves, and has no room for a notice.
  const hasTable = document.body.matches(".at-table") || location.pathname.startsWith("/races/");
  if (!hasTable && isStored("rouge-noir.unsent.")) {
    import("../sync/unsent-notice.js").then(({ mentionUnsentMoves }) => mentionUnsentMoves());
  }
}

async function keepOffline() {
  try {
    // Each language has its own worker, which takes over from the last one.
    const language = document.documentElement.lang;
    await navigator.serviceWorker.register(`/service-worker.js?language=${language}`);
  } catch {
    // Plain HTTP on a LAN, or a private window: the site works, but only online.
  }
}
