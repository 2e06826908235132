/** Looking for a rival. Only asking keeps a place in the queue, and a hidden page does not ask. */

import { ApiError, api } from "../site/api.js";
import { el } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { redraw } from "../site/redraw.js";
import { QUICK_MATCH, wasIntended } from "./intent.js";

const ASK_EVERY_MS = 1000;
const SUGGEST_A_GHOST_MS = 15_000;

export class QuickMatch {
  /** When the search began, or 0. */
  #since = 0;
  /** Requests go one at a time, so that a late one cannot undo a cancellation. */
  #turn = Promise.resolve();
  #timer = 0;
  #button;
  #status;

  /** @param {HTMLElement | null} button A visitor has none. @param {HTMLElement} status */
  constructor(button, status) {
    this.#button = button;
    this.#status = status;
    button?.addEventListener("click", ({ detail }) => {
      // The second half of a double click would call the search off.
      if (detail > 1) return;
      if (this.#since) this.#stop();
      else this.#start();
    });
    document.addEventListener("visibilitychange", () => {
      if (this.#since) this.#ask(document.hidden ? "DELETE" : "POST");
    });
    if (button && wasIntended(QUICK_MATCH)) this.#start();
  }

  /** @param {number} count Everyone in the queue. */
  showSeeking(count) {
    if (!this.#since) this.#say(count > 0 && "Someone is waiting for a rival now.");
  }

  #start() {
    this.#since = Date.now();
    this.#sayLooking();
    this.#ask("POST");
  }

  #stop() {
    this.#since = 0;
    this.#say(false);
    this.#ask("DELETE");
  }

  /** @param {"POST" | "DELETE"} method */
  #ask(method) {
    this.#turn = this.#turn.then(async () => {
      clearTimeout(this.#timer);
      try {
        const { match } = await api(method, "/quick-match");
        if (match) return this.#go(match.url);
        if (this.#since) this.#sayLooking();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.status >= 400 && error.status < 500) this.#since = 0;
        this.#say(this.#since ? "The server is not ready. Still looking…" : explain(error).text);
      }
      const again = () => this.#since && !document.hidden && this.#ask("POST");
      this.#timer = setTimeout(again, ASK_EVERY_MS);
    });
  }

  /** @param {string} url */
  #go(url) {
    this.#since = 0;
    this.#say(false);
    location.assign(url);
  }

  #sayLooking() {
    const isAlone = Date.now() - this.#since > SUGGEST_A_GHOST_MS;
    const ghost = el("a", { href: "#ghosts", "data-key": "ghost" }, "race a ghost");
    if (isAlone) this.#say("Nobody else is looking just now. Keep waiting, or ", ghost, ".");
    else this.#say("Looking for a rival… Keep this page in view.");
  }

  /** @param {...import("../site/dom.js").Child} words */
  #say(...words) {
    redraw(this.#status, words);
    if (!this.#button) return;
    redraw(this.#button, this.#since ? "Stop looking" : "Find a rival");
    this.#button.classList.toggle("primary", !this.#since);
  }
}
