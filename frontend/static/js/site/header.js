import { showFailure, toast } from "./announce.js";
import { isFailedImport } from "./failures.js";
import { changeLanguage } from "./language.js";
import { once, whileLeaving } from "./once.js";

/** With this, an `import()` needs no handler of its own. @param {Event} event @param {unknown} error */
function showFailedImport(event, error) {
  if (!isFailedImport(error)) return;
  event.preventDefault();
  showFailure(error);
}
addEventListener("unhandledrejection", (event) => showFailedImport(event, event.reason));
addEventListener("error", (event) => showFailedImport(event, event.error));

document.getElementById("open-settings")?.addEventListener("click", () => {
  import("./settings-dialog.js").then(({ showSettings }) => showSettings());
});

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
  import("./table-notices.js").then(({ toastNotices }) => toastNotices());
}
