/** Looking for a rival. Only asking keeps a place in the queue, and a hidden page does not ask. */

import { QUICK_MATCH, wasIntended } from "../contests/intent.js";
import { tell } from "../contests/parts.js";
import { ApiError, api } from "../site/api.js";
import { byId, redraw } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { once } from "../site/once.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext } from "../words/i18n.js";
import { raceComputer, remember } from "./starting.js";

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

/** @param {HTMLFormElement} form That of races/_form.html. */
export function offerQuickMatch(form) {
  let isLooking = false;
  /** How many people are in each queue. */
  let seeking = { sprint: 0, full: 0 };
  /** Requests go one at a time, so that a late one cannot undo a cancellation. */
  let turn = Promise.resolve();
  let timer = 0;
  const otherFormat = () => (form.format.value === "sprint" ? "full" : "sprint");
  const [button, offer, other] = ["start", "seek-computer", "seek-other"].map(byId);
  /** Visitors and guests cannot look, and have no such label. */
  const label = document.getElementById("seek");

  const takeOffer = () => raceComputer(form.format.value, Number(form.level.value));
  offer.addEventListener(
    "click",
    once(() => stop().then(takeOffer)),
  );
  other.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    form.format.value = otherFormat();
    start();
  });
  document.addEventListener("visibilitychange", () => {
    if (isLooking) ask(document.hidden ? "DELETE" : "POST");
  });
  if (label && wasIntended(QUICK_MATCH)) start();

  /** @param {Record<import("./types.js").Format, number>} counts Everyone in each queue. */
  function showSeeking({ sprint, full }) {
    seeking = { sprint, full };
    if (isLooking) return;
    say([sprint > 0 && WAITING.sprint, full > 0 && WAITING.full].filter(Boolean).join(" "));
  }

  /** Resolves once the server knows. */
  function stop() {
    if (isLooking) {
      isLooking = false;
      say("");
      ask("DELETE");
    }
    return turn;
  }

  function start() {
    isLooking = true;
    remember({ format: form.format.value });
    say(LOOKING);
    ask("POST");
  }

  /** @param {"POST" | "DELETE"} method */
  function ask(method) {
    turn = turn.then(async () => {
      clearTimeout(timer);
      try {
        const body = method === "POST" ? { format: form.format.value } : undefined;
        const { match, offer_computer: isAlone } = await api(method, "/quick-match", body);
        if (match) {
          isLooking = false;
          say("");
          return location.assign(match.url);
        }
        if (isLooking) sayLooking(isAlone);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.status >= 400 && error.status < 500) isLooking = false;
        const unready = gettext("The server is not ready. Still looking…");
        say(isLooking ? unready : explain(error).text);
      }
      const again = () => isLooking && !document.hidden && ask("POST");
      timer = setTimeout(again, ASK_EVERY_MS);
    });
  }

  /** @param {boolean} hasWaitedLong */
  function sayLooking(hasWaitedLong) {
    const format = otherFormat();
    if (seeking[format] > 0) say(`${LOOKING} ${WAITING[format]}`, INSTEAD[format]);
    else say(hasWaitedLong ? ALONE : LOOKING);
  }

  /** @param {string} text @param {string} [instead] The offer of the other format. */
  function say(text, instead = "") {
    keepAwake("quick match", isLooking);
    redraw(byId("seek-status"), text);
    if (!label) return;
    tell(other, instead);
    button.classList.toggle("primary", !isLooking);
    redraw(label, isLooking ? gettext("Stop looking") : gettext("Find a rival"));
    offer.hidden = text !== ALONE;
  }

  return { showSeeking, stop, toggle: () => (isLooking ? stop() : start()) };
}
