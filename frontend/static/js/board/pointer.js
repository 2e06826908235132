/** Mouse, pen and touch: a press becomes a tap, a hold or a drag. */

import { flag, pileOf } from "./elements.js";
import { boxOf, dropTarget, spotAt } from "./layout.js";
import { faceUp, isColumn } from "./names.js";

/** @import {Surface} from "./surface.js" */
/** @import {Point, Spot} from "./types.js" */

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {Point} start
 * @property {Spot | null} spot
 * @property {"tap" | "hold" | "drag" | "loupe"} kind What it has become so far.
 * @property {number} timer
 */

const HOLD_MS = 400;
const CLICK_LAG_MS = 400;
const DOUBLE_CLICK_MS = 250;
/** How far a press may wander, in pixels, and still be a tap. */
const SLOP = { mouse: 5, finger: 9 };

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** The last tap that played a card. */
  #played = { x: 0, y: 0, time: -Infinity };
  #released = -Infinity;
  #surface;

  /**
   * @param {Surface} surface
   * @param {AbortSignal} signal
   */
  constructor(surface, signal) {
    this.#surface = surface;
    const { root } = surface;
    root.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    root.addEventListener("pointermove", (event) => this.#move(event), { signal });
    root.addEventListener("pointerup", (event) => this.#up(event), { signal });
    root.addEventListener("lostpointercapture", (event) => this.#lost(event), { signal });
    root.addEventListener("click", (event) => this.#click(event), { signal });
    // A long press would open the browser's menu on a phone.
    root.addEventListener("contextmenu", (event) => this.#press && event.preventDefault(), {
      signal,
    });
    signal.addEventListener("abort", () => this.cancel());
  }

  /** Abandons the press, and returns dragged cards. */
  cancel() {
    const press = this.#end();
    if (press?.kind !== "drag") return;
    this.#surface.hand.putDown();
    this.#surface.draw();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cancel();
    const { root, layout, scene, loupe } = this.#surface;
    const start = this.#pointOf(event);
    const magnified = loupe.spotAt(event);
    const spot = magnified ?? spotAt(layout, scene.view, start);
    const timer = setTimeout(() => this.#hold(), HOLD_MS);
    this.#press = { id: event.pointerId, start, spot, timer, kind: magnified ? "loupe" : "tap" };
    try {
      root.setPointerCapture(event.pointerId);
    } catch {
      // A pointer made up by assistive software cannot be captured, and does not stray.
    }
    if (magnified) {
      loupe.point(magnified.count);
    } else if (loupe.pile) {
      // A press beside the magnified column only closes it.
      loupe.close();
      this.#end();
    }
  }

  #hold() {
    const surface = this.#surface;
    const press = this.#press;
    if (press?.kind !== "tap" || !press.spot?.count) return;
    const { held } = surface.hand;
    // With something in hand, a slow press is still a tap on its target.
    if (held && held.pile !== press.spot.pile) return;
    if (surface.isCrowded(press.spot.pile) && press.spot.count > 1) {
      press.kind = "loupe";
      surface.magnify(press.spot.pile);
    } else {
      press.kind = "hold";
      surface.hand.pickUp(press.spot);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const surface = this.#surface;
    const press = this.#press;
    const point = this.#pointOf(event);
    if (surface.loupe.pile) surface.loupe.point(surface.loupe.spotAt(event)?.count ?? 0);
    if (!press) {
      const spot = spotAt(surface.layout, surface.scene.view, point);
      return flag(surface.root, "grab", Boolean(spot?.count));
    }
    if (press.id !== event.pointerId || press.kind === "loupe" || !press.spot?.count) return;
    const shift = { x: point.x - press.start.x, y: point.y - press.start.y };
    if (press.kind !== "drag") {
      if (Math.hypot(shift.x, shift.y) < SLOP[event.pointerType === "mouse" ? "mouse" : "finger"])
        return;
      press.kind = "drag";
      surface.hand.pickUp(press.spot, true);
    }
    // The column changed under the drag, as when another tab moves.
    const cards = faceUp(surface.scene.view, press.spot.pile);
    if (!surface.hand.dragging || cards.length < press.spot.count) return this.cancel();
    surface.cards.carry(press.spot, shift);
    const over = this.#landing(press.spot, press.start, point);
    if (over !== surface.over) {
      surface.over = over;
      surface.highlight();
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.isPrimary) this.#released = event.timeStamp;
    if (this.#press?.id !== event.pointerId) return;
    const surface = this.#surface;
    const { hand, loupe, piles } = surface;
    const { kind, spot, start } = /** @type {Press} */ (this.#end());
    const point = this.#pointOf(event);
    if (spot && !surface.root.contains(document.activeElement)) {
      piles.controls[spot.pile].focus({ preventScroll: true });
    }
    if (!spot) {
      hand.putDown();
    } else if (kind === "drag") {
      const to = hand.dragging ? this.#landing(spot, start, point) : null;
      if (to) hand.send(spot, to);
      else hand.putDown();
      surface.draw();
    } else if (kind === "loupe") {
      const picked = loupe.spotAt(event);
      if (picked) hand.pickUp(picked);
    } else if (kind === "tap") {
      // Sliding off a pile takes the tap back, except that the stock may be pulled to the columns.
      const end = spotAt(surface.layout, surface.scene.view, point)?.pile ?? "";
      const pulled = spot.pile === "stock" && isColumn(end);
      if (spot.count || end === spot.pile || pulled) this.#tap(spot, point, event.timeStamp);
    }
  }

  /** @type {(spot: Spot, point: Point, time: number) => void} */
  #tap(spot, point, time) {
    const surface = this.#surface;
    const { hand } = surface;
    const last = this.#played;
    // The second half of a double click must not play the card that the first uncovered.
    const twice =
      time - last.time < DOUBLE_CLICK_MS && Math.hypot(point.x - last.x, point.y - last.y) < 3;
    this.#played = { ...point, time: -Infinity };
    if (twice) return;
    // A screen reader presses the very middle of a pile, and means the pile, not the card there.
    const { x, y, width, height } = surface.layout.zones[spot.pile];
    if (Math.hypot(x + width / 2 - point.x, y + height / 2 - point.y) < 1) {
      return void hand.tap({ pile: spot.pile, count: 0 });
    }
    const choosing = !hand.held || hand.held.pile === spot.pile;
    if (choosing && spot.count > 1 && surface.isCrowded(spot.pile)) surface.magnify(spot.pile);
    else if (hand.tap(spot, surface.settings.oneTap)) this.#played.time = time;
  }

  /**
   * A click with no press behind it comes from a screen reader or from voice control.
   * @param {MouseEvent} event
   */
  #click({ target, timeStamp }) {
    const pile = pileOf(target);
    if (pile && timeStamp - this.#released > CLICK_LAG_MS)
      this.#surface.hand.tap({ pile, count: 0 });
  }

  /** @param {PointerEvent} event */
  #lost(event) {
    if (event.target === this.#surface.root && this.#press?.id === event.pointerId) this.cancel();
  }

  #end() {
    const press = this.#press;
    clearTimeout(press?.timer);
    this.#press = null;
    this.#surface.over = null;
    this.#surface.cards.release();
    return press;
  }

  /** @type {(spot: Spot, start: Point, point: Point) => string | null} */
  #landing(spot, start, point) {
    const { layout, scene, hand } = this.#surface;
    const { x, y, width } = boxOf(layout, scene.view, spot);
    const card = {
      x: x + point.x - start.x,
      y: y + point.y - start.y,
      width,
      height: layout.cardHeight,
    };
    const legal = hand.options.flatMap(({ to }) => to ?? []);
    return dropTarget(layout, card, point, spot.pile, legal);
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#surface.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
