/** The wait for the next deal. */

import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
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

/** Runs the page's countdown, if it has one. A page that is come back to after it starts afresh. */
export function showCountdown({ reloads = true } = {}) {
  const element = document.getElementById("countdown");
  if (!element) return;
  const secondsLeft = timerOn(element);
  const clock = el("b", { role: "timer" });
  element.replaceChildren(...sentence(gettext("Next deal in %(wait)s"), { wait: clock }));
  const tick = () => {
    const left = secondsLeft();
    clock.textContent = formatClock(Math.ceil(left));
    if (left > 0) setTimeout(tick, 1000 * (left % 1 || 1));
    else element.replaceChildren(el("a", { href: "/daily" }, gettext("A new challenge is ready")));
  };
  tick();
  document.addEventListener("visibilitychange", () => {
    if (reloads && !document.hidden && secondsLeft() <= 0) location.reload();
  });
}
