/** The forms of an account: showing a password, waiting for a busy server, and a new token. */

import { ApiError, whenNotBusy } from "../site/api.js";
import { el } from "../site/dom.js";
import { leaveFor, onSubmit } from "../site/once.js";
import { copyText } from "../site/share.js";
import { gettext, pgettext } from "../words/i18n.js";

/** The form waits its turn at a busy server, with all that was typed still in it. @param {HTMLFormElement} form */
function sendPatiently(form) {
  const status = el("p", { class: "notice", role: "status" });
  function sayBusy() {
    form.append(status);
    status.textContent = gettext("The site is busy just now. Trying again in a few seconds…");
  }

  onSubmit(form, async () => {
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
    prepareForm();
  });
}

const SHOW = pgettext("password", "Show");
const HIDE = pgettext("password", "Hide");

function prepareForm() {
  const passwords = [...document.querySelectorAll("input")].filter(
    ({ type }) => type === "password",
  );
  passwords.forEach(offerToShow);
  // Passwords are slow to check, so these are the forms that a crowd can make wait.
  if (passwords[0]?.form) sendPatiently(passwords[0].form);
  const firstMistake = document.querySelector("[aria-invalid=true]");
  if (firstMistake instanceof HTMLElement) firstMistake.focus();
  else document.querySelector("form [role=alert]")?.scrollIntoView({ block: "nearest" });
}

/**
 * Signing up asks for the password once, and may have no email to undo a slip.
 * @param {HTMLInputElement} input
 */
function offerToShow(input) {
  const toggle = el("button", { class: "button small", type: "button" }, SHOW);
  /** @param {boolean} shown */
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    toggle.textContent = shown ? HIDE : SHOW;
  };
  toggle.addEventListener("click", () => show(input.type === "password"));
  // A browser remembers what is sent from a text field.
  input.form?.addEventListener("submit", () => show(false));
  input.autocapitalize = "none";
  input.spellcheck = false;
  const row = el("div", { class: "row password" });
  input.replaceWith(row);
  row.append(input, toggle);
}

const newToken = document.getElementById("new-token");
if (newToken) {
  const secret = newToken.querySelector("code")?.textContent ?? "";
  newToken.querySelector("button")?.addEventListener("click", () => copyText(secret));
  newToken.focus();
  // A reload then fetches the page, instead of posting for another token.
  history.replaceState(null, "", location.href);
}

prepareForm();
