/** Looking for a rival. Only asking keeps a place in the queue, and a hidden page does not ask. */

import { QUICK_MATCH, wasIntended } from "../contests/intent.js";
import { byId, tell } from "../contests/parts.js";
import { ApiError, api } from "../site/api.js";
import { explain } from "../site/failures.js";
import { once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext } from "../words/i18n.js";
import { remember } from "./choice.js";
import { formatIn } from "./parts.js";
import { raceComputer } from "./starting.js";

const ASK_EVERY_MS = 1000;
const LOOKING = gettext("Looking for a rival… Keep this page in view.");
const ALONE = gettext(
  "Nobody else is here yet. We are still looking, or you can race a computer now.",
);
const WAITING = {
  sprint: gettext("Someone is waiting for a sprint now."),
  full: gettext("Someone is waiting for a full game now."),
};
const INSTEAD = {
  sprint: gettext("Play a sprint instead"),
  full: gettext("Play a full game instead"),
};

export class QuickMatch {
  #isLooking = false;
  /** How many people are in each queue. */
  #seeking = { sprint: 0, full: 0 };
  /** Requests go one at a time, so that a late one cannot undo a cancellation. */
  #turn = Promise.resolve();
  #timer = 0;
  #form = /** @type {HTMLFormElement} */ (byId("quick-match"));
  #status = byId("seek-status");
  /** Visitors and guests have none of these. */
  #button = document.getElementById("seek");
  #offer = document.getElementById("seek-computer");
  #switch = document.getElementById("seek-other");

  /** @param {() => number} level That of the computer to offer. */
  constructor(level) {
    this.#button?.addEventListener("click", ({ detail }) => {
      // The second half of a double click would call the search off.
      if (detail > 1) return;
      if (this.#isLooking) this.stop();
      else this.#start();
    });
    const takeOffer = async () => {
      await this.stop();
      await raceComputer(formatIn(this.#form), level());
    };
    this.#offer?.addEventListener("click", once(takeOffer));
    this.#switch?.addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      const other = this.#form.querySelector(`[name=format][value=${this.#otherFormat()}]`);
      if (other instanceof HTMLInputElement) other.checked = true;
      this.#start();
    });
    document.addEventListener("visibilitychange", () => {
      if (this.#isLooking) this.#ask(document.hidden ? "DELETE" : "POST");
    });
    if (this.#button && wasIntended(QUICK_MATCH)) this.#start();
  }

  /** @param {Record<import("./types.js").Format, number>} counts Everyone in each queue. */
  showSeeking({ sprint, full }) {
    this.#seeking = { sprint, full };
    if (this.#isLooking) return;
    this.#say([sprint > 0 && WAITING.sprint, full > 0 && WAITING.full].filter(Boolean).join(" "));
  }

  /** Resolves once the server knows. */
  stop() {
    if (this.#isLooking) {
      this.#isLooking = false;
      this.#say("");
      this.#ask("DELETE");
    }
    return this.#turn;
  }

  #start() {
    this.#isLooking = true;
    remember({ format: formatIn(this.#form) });
    this.#say(LOOKING);
    this.#ask("POST");
  }

  /** @param {"POST" | "DELETE"} method */
  #ask(method) {
    this.#turn = this.#turn.then(async () => {
      clearTimeout(this.#timer);
      try {
        const body = method === "POST" ? { format: formatIn(this.#form) } : undefined;
        const { match, offer_computer: isAlone } = await api(method, "/quick-match", body);
        if (match) return this.#go(match.url);
        if (this.#isLooking) this.#sayLooking(isAlone);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.status >= 400 && error.status < 500) this.#isLooking = false;
        const unready = gettext("The server is not ready. Still looking…");
        this.#say(this.#isLooking ? unready : explain(error).text);
      }
      const again = () => this.#isLooking && !document.hidden && this.#ask("POST");
      this.#timer = setTimeout(again, ASK_EVERY_MS);
    });
  }

  /** @param {string} url */
  #go(url) {
    this.#isLooking = false;
    this.#say("");
    location.assign(url);
  }

  #otherFormat() {
    return formatIn(this.#form) === "sprint" ? "full" : "sprint";
  }

  /** @param {boolean} hasWaitedLong */
  #sayLooking(hasWaitedLong) {
    const other = this.#otherFormat();
    if (this.#seeking[other] > 0) this.#say(`${LOOKING} ${WAITING[other]}`, INSTEAD[other]);
    else this.#say(hasWaitedLong ? ALONE : LOOKING);
  }

  /** @param {string} text @param {string} [instead] The offer of the other format. */
  #say(text, instead = "") {
    keepAwake("quick match", this.#isLooking);
    redraw(this.#status, text);
    if (!this.#button || !this.#offer || !this.#switch) return;
    tell(this.#switch, instead);
    redraw(this.#button, this.#isLooking ? gettext("Stop looking") : gettext("Find a rival"));
    this.#offer.hidden = text !== ALONE;
  }
}
