/** Sends an account's form by script, so that a busy server loses nothing that was typed. */

import { ApiError, whenNotBusy } from "../site/api.js";
import { el } from "../site/dom.js";
import { leaveFor } from "../site/once.js";
import { gettext } from "../words/i18n.js";

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => new URLSearchParams(/** @type {any} */ (new FormData(form)));

/**
 * Follows a redirect, shows a page in place of this one, or else returns the JSON.
 * @param {HTMLFormElement} form
 * @returns {Promise<any>}
 */
export async function send(form, body = fieldsOf(form), action = form.action) {
  const status = el("p", { class: "notice", role: "status" });
  function sayBusy() {
    form.append(status);
    status.textContent = gettext("The site is busy just now. Trying again in a few seconds…");
  }

  const request = { method: "POST", body, headers: { "X-Report-Redirect": "1" } };
  const response = await whenNotBusy(() => fetch(action, request), sayBusy)
    .catch(() => Promise.reject(new ApiError(0)))
    .finally(() => status.remove());
  const next = response.headers.get("X-Redirect");
  if (next) return leaveFor(next);
  if (response.headers.has("X-Busy")) throw new ApiError(response.status);
  if (response.headers.get("Content-Type") === "application/json") {
    const answer = await response.json();
    if (response.ok) return answer;
    throw new ApiError(response.status, answer.detail);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const content = page.getElementById("main");
  if (!content) throw new ApiError(response.status);
  document.title = page.title;
  document.getElementById("main")?.replaceChildren(...content.childNodes);
  document.dispatchEvent(new Event("pagereplaced"));
}
