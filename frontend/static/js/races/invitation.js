/** A visitor who asks for a seat goes off to sign up, and is seated on coming back. */

import { el } from "../site/dom.js";

const KEY = "rouge-noir.invitation";

export class Invitation {
  #race;

  /** @param {{id: string, url: string}} race */
  constructor(race) {
    this.#race = race;
  }

  links() {
    const next = `?next=${encodeURIComponent(this.#race.url)}`;
    const onclick = () => remember(this.#race.id);
    return [
      ["signup", "Sign up to race", "button primary"],
      ["login", "Sign in", "button"],
    ].map(([page, label, look]) =>
      el("a", { class: look, href: `/accounts/${page}/${next}`, "data-key": page, onclick }, label),
    );
  }

  /** True once. It is kept in the tab and not in the address, so that no link can seat anyone. */
  wasAccepted() {
    return remember("") === this.#race.id;
  }
}

/** Returns what was there before. @param {string} raceId */
function remember(raceId) {
  try {
    const before = sessionStorage.getItem(KEY);
    sessionStorage.setItem(KEY, raceId);
    return before;
  } catch {
    // With storage blocked, the seat takes one more click.
    return null;
  }
}
