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

export class ReplayControls {
  index = -1;
  #seconds = 0;
  #timer = 0;
  #life = new AbortController();
  #options;
  /** @type {HTMLInputElement} */
  #slider;
  #speed;
  #clock = el("span", { class: "replay-clock" });
  #toggle = button(pgettext("replay", "Play"), ICONS.play, () => this.toggle(), "primary");

  /**
   * Fills `host`, and calls `onChange` at once for the first step. Needs css/replay/controls.css.
   * @param {HTMLElement} host
   * @param {object} options
   * @param {number[]} options.times When each step begins, in seconds, rising from 0.
   * @param {(index: number) => void} options.onChange
   * @param {(index: number) => string} options.describe A step, for a screen reader.
   * @param {boolean} [options.timed] False if the times are only an order: no clock, no speeds.
   * @param {number} [options.index] Where to begin.
   * @param {keyof typeof SPEEDS} [options.speed]
   */
  constructor(host, options) {
    const { times, index = 0, speed = 0, timed = true } = options;
    this.#options = options;
    this.#slider = el("input", {
      type: "range",
      max: times.length - 1,
      "aria-label": gettext("Position in the replay"),
      oninput: () => this.seek(this.#slider.valueAsNumber),
    });
    const choices = Object.entries(SPEEDS).map(([value, name]) =>
      el("option", { value, selected: Number(value) === speed }, name),
    );
    const onchange = () => this.#timer && this.play();
    this.#speed = el("select", { "aria-label": gettext("Speed"), onchange }, choices);
    const buttons = [
      button(gettext("Go to the start"), ICONS.first, () => this.#step(-Infinity)),
      button(gettext("Step back"), ICONS.previous, () => this.#step(-1)),
      this.#toggle,
      button(gettext("Step forward"), ICONS.next, () => this.#step(1)),
      button(gettext("Go to the end"), ICONS.last, () => this.#step(Infinity)),
    ];
    host.replaceChildren(
      el(
        "div",
        { class: "replay-controls", role: "group", "aria-label": gettext("Replay controls") },
        el("div", { class: "replay-buttons" }, buttons),
        el("div", { class: "replay-scrub" }, this.#slider, timed && this.#clock),
        timed && this.#speed,
      ),
    );
    const { signal } = this.#life;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.seek(index);
  }

  /** Pauses at that step. @param {number} index */
  seek(index) {
    const { times } = this.#options;
    const within = Math.max(0, Math.min(times.length - 1, index));
    this.#run(null);
    this.#show(within, times[within]);
  }

  play() {
    const { times } = this.#options;
    const speed = Number(this.#speed.value);
    if (times.length === 1) return;
    if (this.index === times.length - 1) this.seek(0);
    const from = { time: performance.now(), index: this.index, seconds: this.#seconds };
    const tick = () => {
      const passed = performance.now() - from.time;
      const seconds = from.seconds + (speed * passed) / 1000;
      const steady = Math.min(times.length - 1, from.index + Math.floor(passed / STEADY_STEP_MS));
      const index = speed ? indexAt(times, seconds) : steady;
      if (index === times.length - 1) this.seek(index);
      else this.#show(index, speed ? seconds : times[index]);
    };
    this.#run(tick);
  }

  toggle() {
    if (this.#timer) this.#run(null);
    else this.play();
  }

  destroy() {
    this.#run(null);
    this.#life.abort();
  }

  /** @param {(() => void) | null} tick */
  #run(tick) {
    clearInterval(this.#timer);
    this.#timer = tick ? setInterval(tick, TICK_MS) : 0;
    this.#toggle.ariaLabel = this.#toggle.title = tick
      ? gettext("Pause")
      : pgettext("replay", "Play");
    this.#toggle.querySelector("path")?.setAttribute("d", tick ? ICONS.pause : ICONS.play);
  }

  /** @param {number} by */
  #step(by) {
    this.seek(this.index + by);
    announce(this.#options.describe(this.index));
  }

  /** @param {number} index @param {number} seconds */
  #show(index, seconds) {
    const { times, describe, onChange, timed = true } = this.#options;
    this.#seconds = seconds;
    this.#clock.textContent = `${formatClock(seconds)} / ${formatClock(times[times.length - 1])}`;
    if (index === this.index) return;
    this.index = index;
    this.#slider.valueAsNumber = index;
    this.#slider.ariaValueText = (timed ? `${formatClock(times[index])}. ` : "") + describe(index);
    onChange(index);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!(target instanceof Element) || target.closest(HAS_ITS_OWN_KEYS)) return;
    if (key in KEY_STEPS) this.#step(KEY_STEPS[key] * (event.shiftKey ? 10 : 1));
    else if (keyOf(event) === "p" && settings.get("shortcuts")) this.toggle();
    else return;
    event.preventDefault();
  }
}

/** @param {string} label @param {string} shape @param {() => void} onclick */
function button(label, shape, onclick, kind = "") {
  const attributes = { class: `button ${kind}`, "aria-label": label, title: label, onclick };
  return el("button", attributes, icon(shape));
}
