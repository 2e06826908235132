/** A visitor's way to a seat: a nickname or, for those who go off to sign in, a seat on their return. */

import { intend } from "../contests/intent.js";
import { fromTemplate } from "../contests/parts.js";
import { el } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { once, whileLeaving } from "../site/once.js";

/** @param {string} raceId */
export function invitationForm(raceId) {
  const onsubmit = once(async (event) => {
    event.preventDefault();
    await ensurePlayer(form);
    // This page and its socket are still a visitor's, so a fresh one takes the seat.
    intend(raceId);
    location.reload();
    await whileLeaving();
  });
  const form = el("form", { class: "stack", onsubmit }, fromTemplate("invitation"));
  for (const link of form.querySelectorAll("a"))
    link.addEventListener("click", () => intend(raceId));
  return form;
}
