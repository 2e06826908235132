/** Mouse, pen and touch: a press becomes a tap, a double tap, a hold or a drag. */

import { flag, pileOf } from "./elements.js";
import { boxOf, dropTarget, spotAt } from "./layout.js";
import { faceUp, isColumn } from "./names.js";

/** @import {Board} from "./board.js" */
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
const HOLD_MS = 400;
const CLICK_LAG_MS = 400;
/** How far a press may wander, in pixels, and still be a tap. */
const SLOP = { mouse: 5, finger: 9 };

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** The first half of a double tap never waits for the second. @type {Tap | null} */
  #lastTap = null;
  #released = -Infinity;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root, signal } = board;
    // These go when the board's element does.
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("lostpointercapture", (event) => this.#lost(event));
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // The mouse events that a browser makes of a touch would hold up the move's first frame.
    root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    // A double tap on a button that then goes away must not reach the cards behind it.
    addEventListener("pointerup", (event) => this.#upElsewhere(event), { signal });
    signal.addEventListener("abort", () => this.cancel());
  }

  /** Keeps dragged cards under the pointer, after the board has changed. */
  follow() {
    const board = this.#board;
    const press = this.#press;
    if (press?.kind !== "drag" || !press.spot) return;
    // The column changed under the drag, as when another tab moves.
    const cards = faceUp(board.scene.view, press.spot.pile);
    if (!board.hand.dragging || cards.length < press.spot.count) return this.cancel();
    const { card, over } = this.#carried(press, press.spot);
    board.cards.carry(press.spot, card);
    if (over !== board.over) {
      board.over = over;
      board.highlight();
    }
  }

  /** Abandons the press, and returns dragged cards. */
  cancel() {
    const press = this.#end();
    if (press?.kind !== "drag") return;
    this.#board.hand.putDown();
    this.#board.draw();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    this.cancel();
    const { root, layout, scene, loupe, hand, piles } = this.#board;
    const start = onScreen(event);
    const point = this.#onBoard(start);
    const magnified = loupe.spotAt(event);
    const spot = magnified ?? spotAt(layout, scene.view, point);
    // On a Mac, a click with Control is a right click.
    if (event.button === 2 || event.ctrlKey) return void (spot?.count && hand.sendHome(spot));

    const earlier = this.#tapRepeatedBy(event, spot?.pile);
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

  /** @param {PointerEvent} event @param {string} [pile] */
  #tapRepeatedBy(event, pile) {
    const last = this.#lastTap;
    if (!last || event.timeStamp - last.time > PAUSE_MS) return null;
    const finger = pile && pile === last.pile ? REACH.fingerOnPile : REACH.finger;
    const reach = event.pointerType === "mouse" ? REACH.mouse : finger;
    return distance(onScreen(event), last.point) <= reach ? last : null;
  }

  #hold() {
    const board = this.#board;
    const press = this.#press;
    if (press?.kind !== "tap" || !press.spot?.count) return;
    const { held } = board.hand;
    // With something in hand, a slow press is still a tap on its target.
    if (held && held.pile !== press.spot.pile) return;
    if (board.isCrowded(press.spot.pile) && press.spot.count > 1) {
      press.kind = "loupe";
      board.magnify(press.spot.pile);
    } else {
      press.kind = "hold";
      board.hand.pickUp(press.spot);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const board = this.#board;
    const press = this.#press;
    const at = onScreen(event);
    if (board.loupe.pile) board.loupe.point(board.loupe.spotAt(event)?.count ?? 0);
    if (!press) {
      // A mouse that has left and come back makes a new click.
      if (distance(at, this.#lastTap?.point ?? at) > REACH.fingerOnPile) this.#lastTap = null;
      const spot = spotAt(board.layout, board.scene.view, this.#onBoard(at));
      return flag(board.root, "grab", Boolean(spot?.count));
    }
    if (press.id !== event.pointerId || press.kind === "loupe" || !press.spot?.count) return;
    press.at = at;
    if (press.kind !== "drag") {
      if (!hasWandered(press, event)) return;
      press.kind = "drag";
      board.hand.pickUp(press.spot, true);
    }
    this.follow();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.isPrimary) this.#released = event.timeStamp;
    if (this.#press?.id !== event.pointerId) return;
    const board = this.#board;
    const { hand, loupe } = board;
    const press = { .../** @type {Press} */ (this.#end()), at: onScreen(event) };
    const { kind, spot, repeats } = press;
    /** @param {Spot | null} next What a second tap would send home. */
    const note = (next) => {
      this.#lastTap = { point: press.at, time: event.timeStamp, pile: spot?.pile, spot: next };
    };
    if (kind === "tap" && repeats) {
      if (!repeats.spot) return;
      hand.sendHome(repeats.spot);
      // The next card may be meant for home too, but a stray third tap must not play it.
      this.#lastTap = { ...repeats, time: event.timeStamp, endsPair: true };
    } else if (!spot) {
      hand.putDown();
    } else if (kind === "drag") {
      const to = hand.dragging ? this.#carried(press, spot).over : null;
      if (to) hand.send(spot, to);
      else hand.putDown();
      board.draw();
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
    const { layout, scene } = this.#board;
    const end = spotAt(layout, scene.view, this.#onBoard(press.at))?.pile ?? "";
    return end !== pile && !(pile === "stock" && isColumn(end));
  }

  /** Returns whether it made a move. @type {(spot: Spot, press: Press) => boolean} */
  #tap(spot, { at, cautious }) {
    const board = this.#board;
    const { hand } = board;
    // A screen reader presses the very middle of a pile, and means the pile, not the card there.
    const { x, y, width, height } = board.layout.zones[spot.pile];
    if (distance(this.#onBoard(at), { x: x + width / 2, y: y + height / 2 }) < 1) {
      return hand.tap({ pile: spot.pile, count: 0 });
    }
    const choosing = !hand.held || hand.held.pile === spot.pile;
    if (choosing && spot.count > 1 && board.isCrowded(spot.pile)) {
      board.magnify(spot.pile);
      return false;
    }
    return hand.tap(spot, board.settings.oneTap && !cautious);
  }

  /** @param {PointerEvent} event */
  #upElsewhere(event) {
    if (event.composedPath().includes(this.#board.root)) return;
    this.#lastTap = { point: onScreen(event), time: event.timeStamp, spot: null };
  }

  /**
   * A click with no press behind it comes from a screen reader or from voice control.
   * @param {MouseEvent} event
   */
  #click({ target, timeStamp }) {
    const pile = pileOf(target);
    if (pile && timeStamp - this.#released > CLICK_LAG_MS) this.#board.hand.tap({ pile, count: 0 });
  }

  /** @param {PointerEvent} event */
  #lost(event) {
    if (event.target === this.#board.root && this.#press?.id === event.pointerId) this.cancel();
  }

  #end() {
    const press = this.#press;
    clearTimeout(press?.timer);
    this.#press = null;
    this.#board.over = null;
    this.#board.cards.release();
    return press;
  }

  /**
   * Where a drag holds its first card, and the pile on which that would land.
   * @type {(press: Press, spot: Spot) => {card: Box, over: string | null}}
   */
  #carried({ at, grip }, spot) {
    const { layout, hand } = this.#board;
    const { cardWidth: width, cardHeight: height } = layout;
    const point = this.#onBoard(at);
    const card = { x: point.x - grip.x * width, y: point.y - grip.y * width, width, height };
    const legal = hand.options.flatMap(({ to }) => to ?? []);
    return { card, over: dropTarget(layout, card, point, spot.pile, legal) };
  }

  /** @param {Point} point */
  #onBoard({ x, y }) {
    const { left, top } = this.#board.root.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }
}

/** @param {MouseEvent} event */
const onScreen = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(press: Press, event: PointerEvent) => boolean} */
const hasWandered = ({ start, at }, { pointerType }) =>
  distance(start, at) >= SLOP[pointerType === "mouse" ? "mouse" : "finger"];

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
