/** Mouse, pen and touch: a press becomes a tap, a double tap, a hold or a drag. */

import { flag, pileOf } from "./elements.js";
import { boxOf, dropTarget, spotAt } from "./layout.js";
import { faceUp, isColumn } from "./names.js";

/** @import {Board, Box, Point, Spot} from "./board.js" */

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

/** A second tap starts within this long of the end of the first. */
const PAUSE_MS = 350;
/** How far apart the two may be, in pixels. A finger strays further, if it stays on one pile. */
const REACH = { mouse: 6, finger: 10, fingerOnPile: 24 };
const HOLD_MS = 400;
const CLICK_LAG_MS = 400;
/** How far a press may wander, in pixels, and still be a tap. */
const SLOP = { mouse: 5, finger: 9 };

/** @param {Board} board */
export function listenToPointer(board) {
  const { root, signal, hand, loupe, cards, piles } = board;
  /** @type {Press | null} */
  let press = null;
  /** The first half of a double tap never waits for the second. @type {Tap | null} */
  let lastTap = null;
  let released = -Infinity;

  root.addEventListener("pointerdown", down);
  root.addEventListener("pointermove", move);
  root.addEventListener("pointerup", up);
  root.addEventListener("click", click);
  root.addEventListener("lostpointercapture", ({ target, pointerId }) => {
    if (target === root && press?.id === pointerId) cancel();
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  // The mouse events that a browser makes of a touch would hold up the move's first frame.
  root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  root.addEventListener("touchmove", keepFromFlinging, { passive: false });
  // A double tap on a button that then goes away must not reach the cards behind it.
  addEventListener("pointerup", upElsewhere, { signal });
  signal.addEventListener("abort", cancel);

  /**
   * Chromium takes a flicked card for a fling, and would spend the next tap on stopping it.
   * @param {TouchEvent} event
   */
  function keepFromFlinging(event) {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  }

  /** Keeps dragged cards under the pointer, after the board has changed. */
  function follow() {
    if (press?.kind !== "drag" || !press.spot) return;
    // The column changed under the drag, as when another tab moves.
    const { length } = faceUp(board.scene.view, press.spot.pile);
    if (!hand.dragging || length < press.spot.count) return cancel();
    const { card, over } = carried(press, press.spot);
    cards.carry(press.spot, card);
    if (over !== board.over) {
      board.over = over;
      board.highlight();
    }
  }

  /** Abandons the press, and returns dragged cards. */
  function cancel() {
    if (end()?.kind !== "drag") return;
    hand.putDown();
    board.draw();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (!event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    cancel();
    const { layout, scene } = board;
    const start = onScreen(event);
    const point = onBoard(start);
    const magnified = loupe.spotAt(event);
    const spot = magnified ?? spotAt(layout, scene.view, point);
    // On a Mac, a click with Control is a right click.
    if (event.button === 2 || event.ctrlKey) return void (spot?.count && hand.sendHome(spot));

    const earlier = tapRepeatedBy(event, spot?.pile);
    const cautious = Boolean(earlier?.endsPair);
    const repeats = cautious ? null : earlier;
    const corner = spot ? boxOf(layout, scene.view, spot) : point;
    press = {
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
      timer: setTimeout(hold, HOLD_MS),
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
      end();
    }
  }

  /** @param {PointerEvent} event @param {string} [pile] */
  function tapRepeatedBy(event, pile) {
    const last = lastTap;
    if (!last || event.timeStamp - last.time > PAUSE_MS) return null;
    const finger = pile && pile === last.pile ? REACH.fingerOnPile : REACH.finger;
    const reach = event.pointerType === "mouse" ? REACH.mouse : finger;
    return distance(onScreen(event), last.point) <= reach ? last : null;
  }

  function hold() {
    if (press?.kind !== "tap" || !press.spot?.count) return;
    const { held } = hand;
    // With something in hand, a slow press is still a tap on its target.
    if (held && held.pile !== press.spot.pile) return;
    if (board.isCrowded(press.spot.pile) && press.spot.count > 1) {
      press.kind = "loupe";
      board.magnify(press.spot.pile);
    } else {
      press.kind = "hold";
      hand.pickUp(press.spot);
    }
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const at = onScreen(event);
    if (loupe.pile) loupe.point(loupe.spotAt(event)?.count ?? 0);
    if (!press) {
      // A mouse that has left and come back makes a new click.
      if (distance(at, lastTap?.point ?? at) > REACH.fingerOnPile) lastTap = null;
      const spot = spotAt(board.layout, board.scene.view, onBoard(at));
      return flag(root, "grab", Boolean(spot?.count));
    }
    if (press.id !== event.pointerId || press.kind === "loupe" || !press.spot?.count) return;
    press.at = at;
    if (press.kind !== "drag") {
      if (!hasWandered(press, event)) return;
      press.kind = "drag";
      hand.pickUp(press.spot, true);
    }
    follow();
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (event.isPrimary) released = event.timeStamp;
    if (press?.id !== event.pointerId) return;
    const ended = { .../** @type {Press} */ (end()), at: onScreen(event) };
    const { kind, spot, repeats } = ended;
    /** @param {Spot | null} next What a second tap would send home. */
    const note = (next) => {
      lastTap = { point: ended.at, time: event.timeStamp, pile: spot?.pile, spot: next };
    };
    if (kind === "tap" && repeats) {
      if (!repeats.spot) return;
      hand.sendHome(repeats.spot);
      // The next card may be meant for home too, but a stray third tap must not play it.
      lastTap = { ...repeats, time: event.timeStamp, endsPair: true };
    } else if (!spot) {
      hand.putDown();
    } else if (kind === "drag") {
      const to = hand.dragging ? carried(ended, spot).over : null;
      if (to) hand.send(spot, to);
      else hand.putDown();
      board.draw();
    } else if (kind === "loupe") {
      const picked = loupe.spotAt(event);
      if (picked) hand.pickUp(picked);
      note(picked);
    } else if (kind === "tap" && !slidOff(ended, spot, event)) {
      const moved = tap(spot, ended);
      note(moved || !spot.count ? null : spot);
    }
  }

  /**
   * Sliding off a pile takes a tap back, except that the stock may be pulled to the columns.
   * @type {(press: Press, spot: Spot, event: PointerEvent) => boolean}
   */
  function slidOff(press, { pile, count }, event) {
    if (count || !hasWandered(press, event)) return false;
    const { layout, scene } = board;
    const end = spotAt(layout, scene.view, onBoard(press.at))?.pile ?? "";
    return end !== pile && !(pile === "stock" && isColumn(end));
  }

  /** Returns whether it made a move. @type {(spot: Spot, press: Press) => boolean} */
  function tap(spot, { at, cautious }) {
    // A screen reader presses the very middle of a pile, and means the pile, not the card there.
    const { x, y, width, height } = board.layout.zones[spot.pile];
    if (distance(onBoard(at), { x: x + width / 2, y: y + height / 2 }) < 1) {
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
  function upElsewhere(event) {
    if (event.composedPath().includes(root)) return;
    lastTap = { point: onScreen(event), time: event.timeStamp, spot: null };
  }

  /**
   * A click with no press behind it comes from a screen reader or from voice control.
   * @param {MouseEvent} event
   */
  function click({ target, timeStamp }) {
    const pile = pileOf(target);
    if (pile && timeStamp - released > CLICK_LAG_MS) hand.tap({ pile, count: 0 });
  }

  function end() {
    const ended = press;
    clearTimeout(press?.timer);
    press = null;
    board.over = null;
    cards.release();
    return ended;
  }

  /**
   * Where a drag holds its first card, and the pile on which that would land.
   * @type {(press: Press, spot: Spot) => {card: Box, over: string | null}}
   */
  function carried({ at, grip }, spot) {
    const { layout } = board;
    const { cardWidth: width, cardHeight: height } = layout;
    const point = onBoard(at);
    const card = { x: point.x - grip.x * width, y: point.y - grip.y * width, width, height };
    const legal = hand.options.flatMap(({ to }) => to ?? []);
    return { card, over: dropTarget(layout, card, point, spot.pile, legal) };
  }

  /** @param {Point} point */
  function onBoard({ x, y }) {
    const { left, top } = root.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  return { follow, cancel };
}

/** @param {MouseEvent} event */
const onScreen = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(press: Press, event: PointerEvent) => boolean} */
const hasWandered = ({ start, at }, { pointerType }) =>
  distance(start, at) >= SLOP[pointerType === "mouse" ? "mouse" : "finger"];

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
