import { formatDateTime } from "../site/format.js";
import { once } from "../site/once.js";

// The server writes UTC, since only the browser knows the player's time zone.
for (const time of document.querySelectorAll("time")) {
  time.textContent = formatDateTime(time.dateTime);
}

const openImport = async () => (await import("../coach/record-dialogs.js")).openImport();
document.getElementById("import")?.addEventListener("click", once(openImport));
