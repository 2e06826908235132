/** Mouse, pen and touch: a press becomes a tap, a double tap, a hold or a drag. */

import { DoubleTap, distance } from "./double-tap.js";
import { flag, pileOf } from "./elements.js";
import { boxOf, dropTarget, spotAt } from "./layout.js";
import { faceUp, isColumn } from "./names.js";

/** @import {Tap} from "./double-tap.js" */
/** @import {Surface} from "./surface.js" */
/** @import {Box, Point, Spot} from "./types.js" */

/**
 * Its points are on the screen, since the board may move or change its size under it.
 * @typedef {object} Press
 * @property {number} id
 * @property {Point} start
 * @property {Point} at
 * @property {Point} grip Where it holds its cards, in card widths from their corner.
 * @property {Spot | null} spot
 * @property {Tap | null} repeats The first half, if this is the second of a double tap.
 * @property {boolean} cautious It follows a double tap so closely that it may be a slip.
 * @property {"tap" | "hold" | "drag" | "loupe"} kind What it has become so far.
 * @property {number} timer
 */

const HOLD_MS = 400;
const CLICK_LAG_MS = 400;
/** How far a press may wander, in pixels, and still be a tap. */
const SLOP = { mouse: 5, finger: 9 };

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  #taps = new DoubleTap();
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
    root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // The mouse events that a browser makes of a touch would hold up the move's first frame.
    root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
      signal,
    });
    // A double tap on a button that then goes away must not reach the cards behind it.
    addEventListener("pointerup", (event) => this.#upElsewhere(event), { signal });
    signal.addEventListener("abort", () => this.cancel());
  }

  /** Keeps dragged cards under the pointer, after the board has changed. */
  follow() {
    const surface = this.#surface;
    const press = this.#press;
    if (press?.kind !== "drag" || !press.spot) return;
    // The column changed under the drag, as when another tab moves.
    const cards = faceUp(surface.scene.view, press.spot.pile);
    if (!surface.hand.dragging || cards.length < press.spot.count) return this.cancel();
    const { card, over } = this.#carried(press, press.spot);
    surface.cards.carry(press.spot, card);
    if (over !== surface.over) {
      surface.over = over;
      surface.highlight();
    }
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
    if (!event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    this.cancel();
    const { root, layout, scene, loupe, hand, piles } = this.#surface;
    const start = onScreen(event);
    const point = this.#onBoard(start);
    const magnified = loupe.spotAt(event);
    const spot = magnified ?? spotAt(layout, scene.view, point);
    // On a Mac, a click with Control is a right click.
    if (event.button === 2 || event.ctrlKey) return void (spot?.count && hand.sendHome(spot));

    const mouse = event.pointerType === "mouse";
    const time = event.timeStamp;
    const earlier = this.#taps.repeatedBy({ point: start, time, pile: spot?.pile, mouse });
    const cautious = Boolean(earlier?.endsPair);
    const repeats = cautious ? null : earlier;
    const corner = spot ? boxOf(layout, scene.view, spot) : point;
    this.#press = {
      id: event.pointerId,
      start,
      at: start,
      grip: {
        x: (point.x - corner.x) / layout.cardWidth,
        y: (point.y - corner.y) / layout.cardWidth,
      },
      spot,
      repeats,
      cautious,
      kind: magnified ? "loupe" : "tap",
      timer: setTimeout(() => this.#hold(), HOLD_MS),
    };
    if (spot && !root.contains(document.activeElement)) {
      piles.controls[spot.pile].focus({ preventScroll: true });
    }
    try {
      root.setPointerCapture(event.pointerId);
    } catch {
      // A pointer made up by assistive software cannot be captured, and does not stray.
    }
    if (magnified) {
      loupe.point(magnified.count);
    } else if (loupe.pile && !repeats) {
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
    const at = onScreen(event);
    if (surface.loupe.pile) surface.loupe.point(surface.loupe.spotAt(event)?.count ?? 0);
    if (!press) {
      this.#taps.hover(at);
      const spot = spotAt(surface.layout, surface.scene.view, this.#onBoard(at));
      return flag(surface.root, "grab", Boolean(spot?.count));
    }
    if (press.id !== event.pointerId || press.kind === "loupe" || !press.spot?.count) return;
    press.at = at;
    if (press.kind !== "drag") {
      if (!hasWandered(press, event)) return;
      press.kind = "drag";
      surface.hand.pickUp(press.spot, true);
    }
    this.follow();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.isPrimary) this.#released = event.timeStamp;
    if (this.#press?.id !== event.pointerId) return;
    const surface = this.#surface;
    const { hand, loupe } = surface;
    const press = { .../** @type {Press} */ (this.#end()), at: onScreen(event) };
    const { kind, spot, repeats } = press;
    /** @param {Spot | null} next What a second tap would send home. */
    const note = (next) =>
      this.#taps.note({ point: press.at, time: event.timeStamp, pile: spot?.pile, spot: next });
    if (kind === "tap" && repeats) {
      if (!repeats.spot) return;
      hand.sendHome(repeats.spot);
      // The next card may be meant for home too, but a stray third tap must not play it.
      this.#taps.note({ ...repeats, time: event.timeStamp, endsPair: true });
    } else if (!spot) {
      hand.putDown();
    } else if (kind === "drag") {
      const to = hand.dragging ? this.#carried(press, spot).over : null;
      if (to) hand.send(spot, to);
      else hand.putDown();
      surface.draw();
    } else if (kind === "loupe") {
      const picked = loupe.spotAt(event);
      if (picked) hand.pickUp(picked);
      note(picked);
    } else if (kind === "tap" && !this.#slidOff(press, spot, event)) {
      const moved = this.#tap(spot, press);
      note(moved || !spot.count ? null : spot);
    }
  }

  /**
   * Sliding off a pile takes a tap back, except that the stock may be pulled to the columns.
   * @type {(press: Press, spot: Spot, event: PointerEvent) => boolean}
   */
  #slidOff(press, { pile, count }, event) {
    if (count || !hasWandered(press, event)) return false;
    const { layout, scene } = this.#surface;
    const end = spotAt(layout, scene.view, this.#onBoard(press.at))?.pile ?? "";
    return end !== pile && !(pile === "stock" && isColumn(end));
  }

  /** Returns whether it made a move. @type {(spot: Spot, press: Press) => boolean} */
  #tap(spot, { at, cautious }) {
    const surface = this.#surface;
    const { hand } = surface;
    // A screen reader presses the very middle of a pile, and means the pile, not the card there.
    const { x, y, width, height } = surface.layout.zones[spot.pile];
    if (distance(this.#onBoard(at), { x: x + width / 2, y: y + height / 2 }) < 1) {
      return hand.tap({ pile: spot.pile, count: 0 });
    }
    const choosing = !hand.held || hand.held.pile === spot.pile;
    if (choosing && spot.count > 1 && surface.isCrowded(spot.pile)) {
      surface.magnify(spot.pile);
      return false;
    }
    return hand.tap(spot, surface.settings.oneTap && !cautious);
  }

  /** @param {PointerEvent} event */
  #upElsewhere(event) {
    if (event.composedPath().includes(this.#surface.root)) return;
    this.#taps.note({ point: onScreen(event), time: event.timeStamp, spot: null });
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

  /**
   * Where a drag holds its first card, and the pile on which that would land.
   * @type {(press: Press, spot: Spot) => {card: Box, over: string | null}}
   */
  #carried({ at, grip }, spot) {
    const { layout, hand } = this.#surface;
    const { cardWidth: width, cardHeight: height } = layout;
    const point = this.#onBoard(at);
    const card = { x: point.x - grip.x * width, y: point.y - grip.y * width, width, height };
    const legal = hand.options.flatMap(({ to }) => to ?? []);
    return { card, over: dropTarget(layout, card, point, spot.pile, legal) };
  }

  /** @param {Point} point */
  #onBoard({ x, y }) {
    const { left, top } = this.#surface.root.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }
}

/** @param {MouseEvent} event */
const onScreen = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(press: Press, event: PointerEvent) => boolean} */
const hasWandered = ({ start, at }, { pointerType }) =>
  distance(start, at) >= SLOP[pointerType === "mouse" ? "mouse" : "finger"];
