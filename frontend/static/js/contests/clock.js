/** Keeping time by the server rather than this device. */

import { formatClock } from "../site/format.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {object} Times Those of a race, or of a tournament's latest round.
 * @property {string | null} opens_at
 * @property {string | null} resumes_at When its clock goes on after an outage.
 * @property {string | null} closes_at
 */

const TICK_MS = 200;

export class ServerClock {
  #ahead = 0;

  /** @param {number} now The server's Unix time, in milliseconds. */
  constructor(now) {
    this.set(now);
  }

  /** @param {number} now */
  set(now) {
    this.#ahead = now - Date.now();
  }

  /** The wait is negative once the moment has passed. @param {string | number | null} moment */
  secondsUntil(moment) {
    return (new Date(moment ?? 0).getTime() - Date.now() - this.#ahead) / 1000;
  }

  /** What is left of a countdown, before the start or after an outage. @param {Times} round */
  secondsToGo({ opens_at: opens, resumes_at: resumes }) {
    return Math.max(0, this.secondsUntil(resumes ?? opens));
  }

  /** The time that is left to play. @param {Times} round */
  secondsLeft(round) {
    return this.secondsUntil(round.closes_at) - this.secondsToGo(round);
  }

  /** Whichever of the two is running, in words. @param {Times} round */
  tell(round) {
    const seconds = Math.ceil(this.secondsToGo(round));
    if (!seconds) return timeLeft(this.secondsLeft(round));
    return round.resumes_at
      ? gettext("Resuming in %(seconds)s", { seconds })
      : gettext("Starting in %(seconds)s", { seconds });
  }
}

/** @param {number} seconds */
export function timeLeft(seconds) {
  return gettext("%(time)s left", { time: formatClock(Math.ceil(seconds)) });
}

/**
 * Runs `task` now, and then several times a second until `signal` is aborted.
 * @param {() => void} task @param {AbortSignal} [signal]
 */
export function everyTick(task, signal) {
  const timer = setInterval(task, TICK_MS);
  signal?.addEventListener("abort", () => clearInterval(timer));
  task();
}
