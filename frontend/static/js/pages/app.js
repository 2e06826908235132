/** Every page runs this, for the account's settings, offline play, this browser's games and the header. */

import { followAccount, noteVisitorsChoices } from "../site/account-settings.js";
import { showFailure, toast } from "../site/announce.js";
import { isFailedImport } from "../site/failures.js";
import { changeLanguage } from "../site/language.js";
import { showLocalTimes } from "../site/local-time.js";
import { once, whileLeaving } from "../site/once.js";
import { keysFrom } from "../site/slot.js";

/** The worker waits, so that the first game has the network to itself. */
const REGISTER_AFTER_MS = 1000;
/** By then the page has opened any socket of its own, or the player has moved on. */
const FOLLOW_SETTINGS_AFTER_MS = 6000;

/** @param {string} prefix */
const isStored = (prefix) => keysFrom(prefix).length > 0;

addEventListener("load", () => setTimeout(keepOffline, REGISTER_AFTER_MS));
showLocalTimes(document);
// On a page that was left open overnight, "tomorrow" has become "today".
document.addEventListener("visibilitychange", () => showLocalTimes(document));
// The site makes its own offer to install, and not before a second day's play.
addEventListener("beforeinstallprompt", (event) => event.preventDefault());
const accountSettings = document.documentElement.dataset.settings;
if (accountSettings) followAccount(JSON.parse(accountSettings));
else noteVisitorsChoices();
if (isStored("rouge-noir.puzzles.latest") && !document.body.hasAttribute("data-offline")) {
  const player = document.body.dataset.signedIn;
  import("../puzzles/latest-try.js").then(({ forgetTryUnlessBy }) => forgetTryUnlessBy(player));
}
if (document.body.hasAttribute("data-signed-in")) {
  setTimeout(() => {
    if (!document.querySelector(".board")) return;
    // The player did not ask for this, so a failure to load it is not shown.
    import("../sync/link.js").then(
      ({ followSettings }) => followSettings(),
      () => {},
    );
  }, FOLLOW_SETTINGS_AFTER_MS);
  // A guest plays on at the browser's own table.
  if (isStored("rouge-noir.guest.game") && !document.body.hasAttribute("data-guest")) {
    import("../guest/bring-along.js").then(({ offerGuestGame }) => offerGuestGame());
  }
  if (document.body.dataset.beganBy === "sign-up" && isStored("rouge-noir.puzzles")) {
    import("../puzzles/bring-along.js").then(({ bringPuzzlesAlong }) => bringPuzzlesAlong());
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

/** With this, an `import()` needs no handler of its own. @param {Event} event @param {unknown} error */
function showFailedImport(event, error) {
  if (!isFailedImport(error)) return;
  event.preventDefault();
  showFailure(error);
}
addEventListener("unhandledrejection", (event) => showFailedImport(event, event.reason));
addEventListener("error", (event) => showFailedImport(event, event.error));

const showSettings = async () => (await import("../site/settings-dialog.js")).showSettings();
document.getElementById("open-settings")?.addEventListener("click", showSettings);

document.getElementById("languages")?.addEventListener("submit", (event) => {
  event.preventDefault();
  changeLanguage(/** @type {HTMLButtonElement} */ (event.submitter).value);
});

for (const form of document.querySelectorAll("form[method=post]:not(#languages)")) {
  // One with a password is sent by script, under a guard of its own.
  if (form.querySelector("[name*=password]")) continue;
  form.addEventListener("submit", once(whileLeaving, { key: form }));
}

/** @returns {NodeListOf<HTMLDetailsElement>} */
const openMenus = () => document.querySelectorAll("details.menu[open]");

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.contains(/** @type {Node} */ (target));
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});

// The table leaves no room for the server's messages.
for (const message of document.querySelectorAll(".at-table .messages p")) {
  toast(message.textContent ?? "");
}

if (document.querySelector(".at-table .notices")) {
  import("../site/table-notices.js").then(({ toastNotices }) => toastNotices());
}
