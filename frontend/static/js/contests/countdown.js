/** The seconds before the cards appear, or before play goes on after an outage. */

import { announce } from "../site/announce.js";
import { el } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { playSound } from "../site/sound.js";
import { gettext, ngettext } from "../words/i18n.js";
import { everyTick } from "./clock.js";

/**
 * @param {import("../table/table.js").Table} table
 * @param {() => number} secondsToGo
 * @param {boolean} [resumes] Otherwise it ends when the server sends the cards.
 */
export function showCountdown(table, secondsToGo, resumes = false) {
  if (secondsToGo() <= 0) return;
  const number = el("p", { class: "race-countdown", role: "timer" });
  const whole = () => Math.max(1, Math.ceil(secondsToGo()));
  table.element.querySelector(".table-surface")?.append(number);
  announce(
    ngettext("Play starts in %(count)s second.", "Play starts in %(count)s seconds.", whole()),
  );
  const stop = everyTick(() => queueMicrotask(tick));
  const unwatch = table.watch(tick);
  table.signal.addEventListener("abort", stop);

  function tick() {
    if (!number.isConnected) return;
    if (resumes ? secondsToGo() > 0 : !table.session.snapshot.view) return redraw(number, whole());
    unwatch();
    stop();
    number.remove();
    announce(gettext("Go."));
    playSound("deal");
    table.board.focus();
  }
}
