import { gettext } from "../words/i18n.js";
import { el, linkButton, plainButton } from "./dom.js";
import { Cancelled, explain } from "./failures.js";

const MAX_TOASTS = 3;
const SPOKEN_KEPT_MS = 10_000;
const OFFER_KEPT_MS = 20_000;

const spoken = el("div", { class: "visually-hidden", id: "announcements", "aria-live": "polite" });
const toasts = el("div", { class: "stack tight toasts", id: "toasts", "aria-live": "polite" });
document.body.append(spoken, toasts);

/**
 * Each message is a new node, so that a repeated one is spoken again.
 * @param {HTMLElement} region @param {HTMLElement} message @param {number} milliseconds
 */
function post(region, message, milliseconds) {
  // Everything outside a modal dialog is silent, and drawn beneath it.
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (region.parentNode === host) {
    region.append(message);
  } else {
    host.append(region);
    if (host !== document.body) host.addEventListener("close", () => document.body.append(region));
    // A screen reader reports only changes to a region that it already knows.
    setTimeout(() => region.append(message), 100);
  }
  setTimeout(() => message.remove(), milliseconds);
}

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  post(spoken, el("p", null, text), SPOKEN_KEPT_MS);
}

/**
 * Shows a message for as long as it takes to read, and speaks it.
 * @param {string} text
 * @param {HTMLElement} [button] With one, the message stays longer.
 * @returns {() => void} The way to take it down sooner.
 */
export function toast(text, button) {
  // A tap on it takes it down, and never reaches what it covers.
  const onclick = button ? undefined : () => message.remove();
  /** @type {HTMLElement} */
  const message = el("p", { class: "bar toast", onclick }, text, button);
  keepToastsOverTheCards();
  const others = [...toasts.children];
  for (const [index, other] of others.reverse().entries()) {
    if (other.textContent === message.textContent || index >= MAX_TOASTS - 1) other.remove();
  }
  post(toasts, message, button ? OFFER_KEPT_MS : 3000 + 50 * text.length);
  return () => message.remove();
}

/** At a table, messages lie on the foot of the board, and so clear of every control. */
export function keepToastsOverTheCards() {
  const area = document.querySelector(".table-surface")?.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  toasts.style.inset =
    area && area.bottom > clientHeight / 2 && !document.querySelector("dialog[open]")
      ? `auto ${clientWidth - area.right + 8}px ${Math.max(0, clientHeight - area.bottom) + 8}px ${area.left + 8}px`
      : "";
}

/**
 * Shows a failure, with the button that mends it if there is one.
 * @param {unknown} error
 * @param {HTMLElement} [place] Where to write it, if not in a toast.
 */
export function showFailure(error, place) {
  if (error instanceof Cancelled) return;
  const { text, remedy } = explain(error);
  // The player's sentence leaves out what a developer needs.
  if (remedy === "reload") console.warn(error);
  const buttons = {
    reload: plainButton(gettext("Reload"), () => location.reload(), "small primary"),
    "sign-in": linkButton(gettext("Sign in"), signInAddress(), "small primary"),
  };
  const button = remedy && buttons[remedy];
  if (place) place.replaceChildren(text, ...(button ? [" ", button] : []));
  else toast(text, button);
}

/** The address that signs the player in, and comes back to this page. */
export function signInAddress() {
  return `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
}
