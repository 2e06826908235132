/** The seconds before the cards appear. The server sends them when its own clock says so. */

import { announce } from "../site/announce.js";
import { el } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { playSound } from "../site/sound.js";
import { gettext, ngettext } from "../words/i18n.js";
import { everyTick } from "./clock.js";

/**
 * @param {import("../table/table.js").Table} table
 * @param {() => number} secondsToGo
 * @param {(seconds: number) => string} [warning] For a screen reader.
 */
export function showCountdown(table, secondsToGo, warning = raceStartsIn) {
  if (secondsToGo() <= 0) return;
  const number = el("p", { class: "race-countdown", role: "timer" });
  const whole = () => Math.max(1, Math.ceil(secondsToGo()));
  table.element.querySelector(".table-surface")?.append(number);
  announce(warning(whole()));
  const stop = everyTick(() => redraw(number, whole()));
  table.signal.addEventListener("abort", stop);
  const unwatch = table.watch(() => {
    if (!table.session.snapshot.view) return;
    unwatch();
    stop();
    number.remove();
    announce(gettext("Go."));
    playSound("deal");
    table.board.focus();
  });
}

/** @param {number} seconds */
function raceStartsIn(seconds) {
  return ngettext(
    "The race starts in %(count)s second.",
    "The race starts in %(count)s seconds.",
    seconds,
  );
}
