/**
 * A `<form data-route>` sends its fields to that route of the API. It may have a `data-method`, a
 * `data-confirm` to ask first, `data-joins` if a visitor needs a nickname for it, and `data-then`,
 * where to go afterwards. Without that it goes to the club in the answer, or reloads.
 */

import { showFailure } from "../site/announce.js";
import { api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { leaveFor, onSubmit, reloadPage } from "../site/once.js";

export function mountForms() {
  for (const form of document.forms) {
    if (!form.dataset.route) continue;
    const onError = (/** @type {unknown} */ error) => showFailure(error, placeForError(form));
    onSubmit(form, () => send(form), { onError });
  }
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { route = "", method = "POST", confirm: message, joins, then } = form.dataset;
  const label = form.querySelector("button")?.textContent?.trim() ?? "";
  if (message && !(await confirmDialog({ title: label, message, confirm: label, danger: true }))) {
    return;
  }
  form.querySelector(":scope > .field-error")?.remove();
  if (joins !== undefined) await ensurePlayer(form);
  const answer = await api(method, route, fieldsOf(form));
  const next = new URL(then || answer?.url || "", location.href);
  if (next.pathname !== location.pathname) return leaveFor(next.href);
  if (next.hash) history.replaceState(null, "", next);
  return reloadPage();
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const inputs = [...form.querySelectorAll("input")].filter(({ name }) => name !== "nickname");
  return Object.fromEntries(
    inputs.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]),
  );
}

/** Above the buttons of a whole form. A lone button has no room, and uses a toast. @param {HTMLFormElement} form */
function placeForError(form) {
  const buttons = form.querySelector(":scope > .row");
  if (!buttons) return undefined;
  const place = el("p", { class: "field-error", role: "alert" });
  buttons.before(place);
  return place;
}
