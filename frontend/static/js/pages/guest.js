import { addCoach } from "../coach/plugin.js";
import { openGuestTable } from "../guest/guest-table.js";

const RETRY_MS = 10_000;

const { body } = document;
let timer = setTimeout(checkConnection, RETRY_MS);

/** Keeps the word "Offline." true. The service worker puts it on a page that it serves itself. */
async function checkConnection() {
  clearTimeout(timer);
  if (!body.hasAttribute("data-offline")) return;
  // A network does not prove that the server is there, so the server is asked.
  const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  clearTimeout(timer);
  if (answer?.ok) body.removeAttribute("data-offline");
  else timer = setTimeout(checkConnection, RETRY_MS);
}

openGuestTable(addCoach);
addEventListener("online", checkConnection);
addEventListener("offline", () => body.setAttribute("data-offline", ""));
document.addEventListener("visibilitychange", () => document.hidden || checkConnection());
