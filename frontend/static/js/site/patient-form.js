/** A form that waits its turn when the server is busy, with all that was typed still in it. */

import { gettext } from "../words/i18n.js";
import { ApiError } from "./api.js";
import { whenNotBusy } from "./busy.js";
import { el } from "./dom.js";
import { leaveFor, once } from "./once.js";

/**
 * @param {HTMLFormElement} form
 * @param {() => void} onAnswer Called when the server's answer has replaced the page's content.
 */
export function sendPatiently(form, onAnswer) {
  const status = el("p", { class: "notice", role: "status" });
  function sayBusy() {
    form.append(status);
    status.textContent = gettext("The site is busy just now. Trying again in a few seconds…");
  }

  const send = once(async () => {
    const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
    const request = { method: "POST", body, headers: { "X-Report-Redirect": "1" } };
    const response = await whenNotBusy(() => fetch(form.action, request), sayBusy)
      .catch(() => Promise.reject(new ApiError(0)))
      .finally(() => status.remove());
    const next = response.headers.get("X-Redirect");
    if (next) return leaveFor(next);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const content = page.getElementById("main");
    if (!content || response.headers.has("X-Busy")) throw new ApiError(response.status);
    document.title = page.title;
    document.getElementById("main")?.replaceChildren(...content.childNodes);
    onAnswer();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event);
  });
}
