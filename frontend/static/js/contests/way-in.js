import { ensurePlayer } from "../site/guest-name.js";
import { once, whileLeaving } from "../site/once.js";
import { intend } from "./intent.js";

/**
 * A visitor's way into a contest: a nickname or, if they go off to sign in, a place on their return.
 * @param {HTMLElement} element It is, or holds, the form and the links.
 * @param {string} id
 */
export function welcomeVisitor(element, id) {
  for (const link of element.querySelectorAll("a"))
    link.addEventListener("click", () => intend(id));
  const join = once(async (event) => {
    event.preventDefault();
    await ensurePlayer(element);
    // This page and its socket are still a visitor's, so a fresh one joins.
    intend(id);
    location.reload();
    await whileLeaving();
  });
  element.addEventListener("submit", join);
  return element;
}
