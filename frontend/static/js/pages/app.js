/** On every page: keeps guest play ready offline, and offers a guest's game to their account. */

/** Long enough for the first game to have the network to itself. */
const REGISTER_AFTER_MS = 1000;

addEventListener("load", () => setTimeout(keepOffline, REGISTER_AFTER_MS));
if (document.body.hasAttribute("data-signed-in") && hasGuestGame()) {
  import("../guest/bring-along.js").then(({ offerGuestGame }) => offerGuestGame());
}

async function keepOffline() {
  try {
    await navigator.serviceWorker.register("/service-worker.js");
  } catch {
    // Plain HTTP on a LAN, or a private window: the site works, but only online.
  }
}

function hasGuestGame() {
  try {
    return localStorage.getItem("rouge-noir.guest.game") !== null;
  } catch {
    return false;
  }
}
