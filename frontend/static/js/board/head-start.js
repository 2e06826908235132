/**
 * Starts a tapped move's cards gliding one frame before the move is reported. That frame only moves
 * layers, so even a slow phone answers at once, and does the rest while the cards are in the air.
 */

import { boxOf } from "./layout.js";
import { afterPaint } from "./motion.js";

/** @import {Surface} from "./surface.js" */
/** @import {Option} from "./types.js" */

/** Whatever the player does next must find the move made. */
const INTERRUPTIONS = ["pointerdown", "keydown", "visibilitychange"];

/**
 * @param {Surface} surface
 * @param {Option} option
 * @param {() => void} report
 */
export function giveHeadStart(surface, option, report) {
  const { scene, layout, root, cards, piles } = surface;
  // A deal that cannot be undone is asked about first, so it must not seem to have begun.
  if (!surface.pace || "keyed" in root.dataset || (option.final && !option.to)) return report();

  if (option.to) {
    const target = boxOf(layout, scene.view, { pile: option.to, count: 1 });
    cards.setOff({ pile: option.from, count: option.count }, target);
  } else {
    piles.drawOutRow(true);
  }

  const waiting = new AbortController();
  const finish = () => {
    if (waiting.signal.aborted) return;
    waiting.abort();
    piles.drawOutRow(false);
    report();
    // The page may have held the move back, and then the cards return.
    if (surface.scene === scene) surface.draw();
  };
  for (const type of INTERRUPTIONS) {
    addEventListener(type, finish, { capture: true, signal: waiting.signal });
  }
  afterPaint(finish);
}
