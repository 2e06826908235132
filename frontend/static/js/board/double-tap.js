/** Tells the second half of a double tap from a new tap. The first half never waits. No DOM. */

/** @import {Point, Spot} from "./types.js" */

/**
 * @typedef {object} Tap
 * @property {Point} point On the screen.
 * @property {number} time When it ended.
 * @property {Spot | null} spot The cards that a second tap sends home; null if the first has done
 *   all that the pair may do.
 * @property {string} [pile]
 * @property {boolean} [endsPair] It was itself a second tap.
 */

/** From the end of the first tap to the start of the second. */
const PAUSE_MS = 350;
/** How far apart the two may be, in pixels. A finger strays further, if it stays on one pile. */
const REACH = { mouse: 6, finger: 10, fingerOnPile: 24 };

export class DoubleTap {
  /** @type {Tap | null} */
  #last = null;

  /** @param {Tap} tap */
  note(tap) {
    this.#last = tap;
  }

  /**
   * The tap that a press repeats, if any.
   * @param {{point: Point, time: number, pile?: string, mouse: boolean}} press
   */
  repeatedBy({ point, time, pile, mouse }) {
    const last = this.#last;
    if (!last || time - last.time > PAUSE_MS) return null;
    const finger = pile && pile === last.pile ? REACH.fingerOnPile : REACH.finger;
    return distance(point, last.point) <= (mouse ? REACH.mouse : finger) ? last : null;
  }

  /** A mouse that has left and come back makes a new click. @param {Point} point */
  hover(point) {
    if (this.#last && distance(point, this.#last.point) > REACH.fingerOnPile) this.#last = null;
  }
}

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
