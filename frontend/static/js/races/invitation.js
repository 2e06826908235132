/** A visitor who asks for a seat goes off to sign up, and is seated on coming back. */

import { el } from "../site/dom.js";
import { intend, wasIntended } from "./intent.js";

export class Invitation {
  #race;

  /** @param {{id: string, url: string}} race */
  constructor(race) {
    this.#race = race;
  }

  links() {
    const next = `?next=${encodeURIComponent(this.#race.url)}`;
    const onclick = () => intend(this.#race.id);
    return [
      ["signup", "Sign up to race", "button primary"],
      ["login", "Sign in", "button"],
    ].map(([page, label, look]) =>
      el("a", { class: look, href: `/accounts/${page}/${next}`, "data-key": page, onclick }, label),
    );
  }

  wasAccepted() {
    return wasIntended(this.#race.id);
  }
}
