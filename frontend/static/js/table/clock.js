/** A game's clock between two readings. It runs in real time, whether or not the page is shown. */

/** A practice clock stops this long after the last action. */
export const IDLE_SECONDS = 300;
/** A reading that is behind by less than this was only delayed on its way. */
const DELAY_SECONDS = 5;

export class Clock {
  #reading = { seconds: 0, at: 0, runsFor: 0 };
  #shown = 0;

  /**
   * @param {number} seconds What the clock showed.
   * @param {number} at When, by `Date.now()`, which unlike `performance.now()` runs through sleep.
   * @param {number} runsFor How many seconds it runs on from then.
   */
  set(seconds, at, runsFor) {
    this.#reading = { seconds, at, runsFor };
    if (runsFor === 0 || this.#shown - seconds > DELAY_SECONDS) this.#shown = seconds;
  }

  /** It waits rather than go back, after a late reading or when a device's time is put back. */
  get seconds() {
    const { seconds, at, runsFor } = this.#reading;
    const passed = Math.min(Math.max(0, Date.now() - at) / 1000, runsFor);
    this.#shown = Math.max(this.#shown, seconds + passed);
    return this.#shown;
  }
}
