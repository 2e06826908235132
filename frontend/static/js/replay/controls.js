/** Step, scrub and play along a list of moments. It knows nothing of what they show. */

import { keyOf } from "../board/keyboard.js";
import { announce } from "../site/announce.js";
import { el, icon } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { settings } from "../site/settings.js";
import { gettext, pgettext } from "../words/i18n.js";
import { indexAt } from "./timeline.js";

const TICK_MS = 50;
const STEADY_STEP_MS = 600;
/** Multiples of the real pace; 0 gives every step the same time. */
const SPEEDS = { 0: gettext("Move by move"), 1: gettext("Real time"), 2: "2×", 5: "5×", 20: "20×" };
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  previous: "m15 5-7 7 7 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  next: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
};
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const HAS_ITS_OWN_KEYS = "input, select, textarea, [role=slider], .table-scroll, dialog";

/**
 * Fills `host`, and calls `onChange` at once for the first step. Needs css/replay/controls.css.
 * @param {HTMLElement} host
 * @param {object} options
 * @param {number[]} options.times When each step begins, in seconds, rising from 0.
 * @param {(index: number) => void} options.onChange
 * @param {(index: number) => string} options.describe A step, for a screen reader.
 * @param {boolean} [options.timed] False if the times are only an order: no clock, no speeds.
 * @param {number} [options.index] Where to begin.
 * @param {string} [options.look] Of the Play button, where it is not the page's main one.
 * @param {keyof typeof SPEEDS} [options.speed]
 */
export function replayControls(host, { times, onChange, describe, timed = true, ...start }) {
  const last = times.length - 1;
  let now = { index: -1, seconds: 0 };
  let timer = 0;
  const slider = el("input", {
    type: "range",
    max: last,
    "aria-label": gettext("Position in the replay"),
  });
  const clock = el("span", { class: "help replay-clock" });
  const choices = Object.entries(SPEEDS).map(([value, name]) =>
    el("option", { value, selected: Number(value) === start.speed }, name),
  );
  const speeds = el("select", { "aria-label": gettext("Speed") }, choices);
  const { look = "primary" } = start;
  const playButton = button(pgettext("replay", "Play"), ICONS.play, toggle, look);
  const buttons = [
    button(gettext("Go to the start"), ICONS.first, () => step(-Infinity)),
    button(gettext("Step back"), ICONS.previous, () => step(-1)),
    playButton,
    button(gettext("Step forward"), ICONS.next, () => step(1)),
    button(gettext("Go to the end"), ICONS.last, () => step(Infinity)),
  ];
  host.replaceChildren(
    el(
      "div",
      { class: "replay-controls", role: "group", "aria-label": gettext("Replay controls") },
      el("div", { class: "bar replay-buttons" }, buttons),
      el("div", { class: "bar replay-scrub" }, slider, timed && clock),
      timed && speeds,
    ),
  );
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  speeds.addEventListener("change", () => timer && play());
  document.addEventListener("keydown", onKey);
  seek(start.index ?? 0);

  /** Pauses at that step. @param {number} index */
  function seek(index) {
    const within = Math.max(0, Math.min(last, index));
    run(null);
    show(within, times[within]);
  }

  function play() {
    const speed = Number(speeds.value);
    if (last === 0) return;
    if (now.index === last) seek(0);
    const from = { time: performance.now(), ...now };
    const tick = () => {
      const passed = performance.now() - from.time;
      const seconds = from.seconds + (speed * passed) / 1000;
      const steady = Math.min(last, from.index + Math.floor(passed / STEADY_STEP_MS));
      const index = speed ? indexAt(times, seconds) : steady;
      if (index === last) seek(index);
      else show(index, speed ? seconds : times[index]);
    };
    run(tick);
  }

  function toggle() {
    if (timer) run(null);
    else play();
  }

  function destroy() {
    run(null);
    document.removeEventListener("keydown", onKey);
  }

  /** @param {(() => void) | null} tick */
  function run(tick) {
    clearInterval(timer);
    timer = tick ? setInterval(tick, TICK_MS) : 0;
    playButton.ariaLabel = playButton.title = tick ? gettext("Pause") : pgettext("replay", "Play");
    playButton.querySelector("path")?.setAttribute("d", tick ? ICONS.pause : ICONS.play);
  }

  /** @param {number} by */
  function step(by) {
    seek(now.index + by);
    announce(describe(now.index));
  }

  /** @param {number} index @param {number} seconds */
  function show(index, seconds) {
    const isNewStep = index !== now.index;
    now = { index, seconds };
    clock.textContent = `${formatClock(seconds)} / ${formatClock(times[last])}`;
    if (!isNewStep) return;
    slider.valueAsNumber = index;
    slider.ariaValueText = (timed ? `${formatClock(times[index])}. ` : "") + describe(index);
    onChange(index);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!(target instanceof Element) || target.closest(HAS_ITS_OWN_KEYS)) return;
    if (key in KEY_STEPS) step(KEY_STEPS[key] * (event.shiftKey ? 10 : 1));
    else if (keyOf(event) === "p" && settings.get("shortcuts")) toggle();
    else return;
    event.preventDefault();
  }

  return { seek, play, destroy, index: () => now.index };
}

/** @param {string} label @param {string} shape @param {() => void} onclick */
function button(label, shape, onclick, kind = "") {
  const attributes = { class: `button ${kind}`, "aria-label": label, title: label, onclick };
  return el("button", attributes, icon(shape));
}
