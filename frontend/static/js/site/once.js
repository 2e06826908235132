/** The guard against a double press, for every button and form that makes something. */

import { showFailure } from "./announce.js";
import { api } from "./api.js";
import { plainButton } from "./dom.js";
import { Cancelled } from "./failures.js";

/** If the next page has not come by now, the player has probably stopped it loading. */
const LEAVING_MS = 10_000;

/** @type {Set<unknown>} */
const running = new Set();

/**
 * Makes a handler that ignores a press while `work` is under way, and says why it failed.
 * @param {(event: any) => unknown} work
 * @param {object} [options]
 * @param {unknown} [options.key] Handlers with one key share a guard, as a redrawn button must.
 * @param {HTMLElement} [options.place] Where a failure is written, if not in a toast.
 * @param {(error: unknown, place?: HTMLElement) => void} [options.onError]
 */
export function once(work, { key = work, place, onError = showFailure } = {}) {
  return async (/** @type {Event | undefined} */ event = undefined) => {
    if (running.has(key)) return event?.preventDefault();
    const pressed = event instanceof SubmitEvent ? event.submitter : event?.currentTarget;
    const button = pressed instanceof Element ? pressed : null;
    running.add(key);
    // Not `disabled`, which would drop the keyboard's focus and the button's value.
    button?.setAttribute("aria-disabled", "true");
    place?.replaceChildren();
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof Cancelled)) onError(error, place);
    } finally {
      running.delete(key);
      button?.removeAttribute("aria-disabled");
    }
  };
}

/**
 * A button under `once`, which keeps its guard and the focus when it is redrawn.
 * @param {string} key @param {string} label @param {() => unknown} work
 * @param {string} [spoken] Its name for a screen reader, if the label is not enough.
 */
export function button(key, label, work, look = "", spoken) {
  const attributes = { "data-key": key, "aria-label": spoken };
  return plainButton(label, once(work, { key: `${key} ${label}` }), look, attributes);
}

/**
 * Has a script deal with a form, under `once`, in place of the browser.
 * @template {Element} Form
 * @param {Form} form @param {Parameters<typeof once>} guarded
 */
export function onSubmit(form, ...guarded) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("submit", once(...guarded));
  return form;
}

/**
 * Goes to another page. This one still takes presses while that loads, so work under `once` must
 * wait for this.
 * @param {string} address
 */
export function leaveFor(address) {
  location.assign(address);
  return whileLeaving();
}

/** Asks the API to make something, and goes to its page. @param {string} path @param {object} [body] */
export async function createAndOpen(path, body) {
  await leaveFor((await api("POST", path, body)).url);
}

export function reloadPage() {
  location.reload();
  return whileLeaving();
}

/** Settles only if the page stays after all, or Back returns to it. */
export function whileLeaving() {
  return new Promise((resolve) => {
    setTimeout(resolve, LEAVING_MS);
    addEventListener("pageshow", ({ persisted }) => persisted && resolve(undefined));
  });
}
