/** The wait for the next deal. */

import { el } from "../site/dom.js";
import { formatClock, formatDate } from "../site/format.js";
import { gettext, sentence } from "../words/i18n.js";

/**
 * The seconds left until the deadline that the server wrote on `element`. It counts from the
 * server's figure, so a browser whose clock is wrong still gets it right.
 * @param {HTMLElement} element
 */
export function timerOn(element) {
  const deadline = Date.now() + 1000 * Number(element.dataset.seconds);
  return () => (deadline - Date.now()) / 1000;
}

/** @param {ParentNode} root */
export function showCountdown(root) {
  const countdown = root.querySelector("[data-next-deal]");
  if (countdown instanceof HTMLElement) countDown(countdown);
}

/** @param {HTMLElement} element */
function countDown(element) {
  const secondsLeft = timerOn(element);
  const clock = el("b", { role: "timer" });
  const time = timeOfDay(new Date(element.dataset.nextDeal ?? ""));
  const text = gettext("Next deal in %(wait)s, at %(time)s your time.", { time });
  element.replaceChildren(...sentence(text, { wait: clock }));
  const tick = () => {
    const left = secondsLeft();
    clock.textContent = formatClock(Math.ceil(left));
    if (left > 0) setTimeout(tick, 1000 * (left % 1 || 1));
    else element.replaceChildren(el("a", { href: "/daily" }, gettext("A new challenge is ready")));
  };
  tick();
}

/** @param {Date} moment */
function timeOfDay(moment) {
  return formatDate(moment, { timeStyle: "short" });
}
