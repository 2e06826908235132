/** The pages of an account: passwords, passkeys, the reminder, and a secret to copy. */

import { send } from "../account/forms.js";
import { offerPasskeys } from "../account/passkeys.js";
import { readStatistics } from "../guest/statistics.js";
import { el } from "../site/dom.js";
import { onSubmit } from "../site/once.js";
import { copyText } from "../site/share.js";
import { ngettext, pgettext } from "../words/i18n.js";

const SHOW = pgettext("password", "Show");
const HIDE = pgettext("password", "Hide");

function prepareForm() {
  const passwords = [...document.querySelectorAll("input")].filter(
    ({ type }) => type === "password",
  );
  passwords.forEach(offerToShow);
  // Passwords are slow to check, so these are the forms that a crowd can make wait.
  const form = passwords[0]?.form;
  if (form) onSubmit(form, () => send(form));
  offerPasskeys();
  sayWhatStays();
  const firstMistake = document.querySelector("[aria-invalid=true]");
  if (firstMistake instanceof HTMLElement) firstMistake.focus();
  else document.querySelector("form [role=alert]")?.scrollIntoView({ block: "nearest" });
}

/** A browser's statistics have no moves for the server to check, so an account cannot take them. */
function sayWhatStays() {
  const place = document.getElementById("stays-behind");
  const played = place && readStatistics().statistics.totals.played;
  if (!played) return;
  place.hidden = false;
  place.textContent = ngettext(
    "The statistics of your %(count)s practice game will not come along. They stay in this browser, under My games.",
    "The statistics of your %(count)s practice games will not come along. They stay in this browser, under My games.",
    played,
  );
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

const secret = document.querySelector("[data-secret]");
if (secret instanceof HTMLElement) {
  const text = secret.querySelector("code")?.textContent ?? "";
  secret.querySelector("button")?.addEventListener("click", () => copyText(text));
  secret.focus();
  // A reload then fetches a page, instead of posting for another secret.
  history.replaceState(null, "", secret.dataset.secret);
}

const zones = document.querySelector("[data-local-zone] select");
if (zones instanceof HTMLSelectElement) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ([...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
}

document.addEventListener("pagereplaced", prepareForm);
prepareForm();
