/** A table has no room for templates/site/notices.html, so it shows them as toasts. */

import { toast } from "./announce.js";
import { el } from "./dom.js";
import { once } from "./once.js";
import { swapInTab } from "./slot.js";

const SEEN = "rouge-noir.notice";

export function toastNotices() {
  const notice = document.getElementById("site-notice")?.textContent;
  if (notice && swapInTab(SEEN, notice) !== notice) toast(notice);
  for (const form of document.forms) if (form.matches(".notices form")) toastDecision(form);
}

/** @param {HTMLFormElement} form */
function toastDecision(form) {
  const dismiss = once(async () => {
    // Following the redirect would open this table's address again, which may deal a game.
    await fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
    button.closest(".toast")?.remove();
  });
  const label = form.querySelector("button")?.textContent;
  const button = el("button", { class: "button small", onclick: dismiss }, label);
  toast(form.querySelector("p")?.firstChild?.textContent ?? "", button);
}
