import { formatDateTime } from "../site/format.js";

// The server writes UTC, since only the browser knows the player's time zone.
for (const time of document.querySelectorAll("time")) {
  time.textContent = formatDateTime(time.dateTime);
}

document.getElementById("import")?.addEventListener("click", async () => {
  (await import("../coach/record-dialogs.js")).openImport();
});
