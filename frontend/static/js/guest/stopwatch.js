/** A game's clock. It counts only while it is told to run, and gives up on an idle player. */

export const IDLE_SECONDS = 300;

export class Stopwatch {
  #banked;
  /** @type {number | null} */
  #since = null;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#banked = seconds;
  }

  get seconds() {
    const passed = this.#since === null ? 0 : (Date.now() - this.#since) / 1000;
    // A device's clock can be put back.
    return this.#banked + Math.min(Math.max(passed, 0), IDLE_SECONDS);
  }

  /** @param {boolean} running */
  run(running) {
    this.#banked = this.seconds;
    this.#since = running ? Date.now() : null;
  }
}
