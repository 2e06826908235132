/** Makes a visitor a guest, for whatever needs a player on the server. */

import { showFailure, signInAddress } from "./announce.js";
import { ApiError, api, csrfToken } from "./api.js";
import { el, find } from "./dom.js";
import { Cancelled } from "./failures.js";
import { leaveFor } from "./once.js";

const TAKEN = 409;
const SILENT_RETRIES = 3;

/** @type {Promise<void> | null} */
let pending = null;

/**
 * Resolves once this browser is signed in. A visitor becomes a guest, under the nickname in the
 * page's field (account/_nickname.html). If the field now says what is wrong, it rejects with
 * `Cancelled`, which `once` passes over.
 *
 * The header and any open socket are still a visitor's afterwards, so go on to another page.
 * @param {ParentNode} [within] Where to look for the field.
 */
export async function ensurePlayer(within = document) {
  if (document.body.hasAttribute("data-signed-in")) return;
  pending ??= becomeGuest(within).finally(() => {
    pending = null;
  });
  await pending;
}

/** @param {ParentNode} within */
async function becomeGuest(within) {
  if (!document.body.hasAttribute("data-guests-allowed")) {
    await leaveFor(signInAddress().replace("/login/", "/signup/"));
    throw new Cancelled();
  }
  await take(/** @type {HTMLInputElement} */ (find("input[name=nickname]", within)));
  document.body.toggleAttribute("data-signed-in", true);
  // Signing in has changed the token.
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) {
    field.setAttribute("value", csrfToken());
  }
}

/** @param {HTMLInputElement} input */
async function take(input) {
  const errorId = `${input.id}-error`;
  document.getElementById(errorId)?.remove();
  input.removeAttribute("aria-invalid");
  try {
    await signIn(input);
  } catch (error) {
    const place = el("p", { class: "field-error", id: errorId, role: "alert" });
    input.after(place);
    showFailure(error, place);
    input.setAttribute("aria-describedby", errorId);
    if (error instanceof ApiError && [TAKEN, 422].includes(error.status)) {
      input.setAttribute("aria-invalid", "true");
      input.focus();
    }
    throw new Cancelled();
  }
}

/** A nickname that was only offered is swapped if someone took it first. @param {HTMLInputElement} input */
async function signIn(input) {
  // A page that was kept for offline use may have outlived the cookie.
  if (!csrfToken()) await offeredNickname();
  for (let retries = SILENT_RETRIES; ; retries--) {
    try {
      return await api("POST", "/guests", { name: input.value });
    } catch (error) {
      const isTaken = error instanceof ApiError && error.status === TAKEN;
      if (!isTaken || input.value !== input.defaultValue || retries === 0) throw error;
      input.defaultValue = await offeredNickname();
      input.value = input.defaultValue;
    }
  }
}

/** @returns {Promise<string>} */
async function offeredNickname() {
  return (await api("GET", "/guests/nickname")).name;
}
