import { el } from "../site/dom.js";
import { sendPatiently } from "../site/patient-form.js";
import { copyText } from "../site/share.js";
import { pgettext } from "../words/i18n.js";

const SHOW = pgettext("password", "Show");
const HIDE = pgettext("password", "Hide");

function prepareForm() {
  const passwords = [...document.querySelectorAll("input")].filter(
    ({ type }) => type === "password",
  );
  passwords.forEach(offerToShow);
  // Passwords are slow to check, so these are the forms that a crowd can make wait.
  if (passwords[0]?.form) sendPatiently(passwords[0].form, prepareForm);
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
  const row = el("div", { class: "password" });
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
