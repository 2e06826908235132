/** How one card moves. `pace` multiplies durations. Nothing waits for any of these. */

/** @import {Layout} from "./layout.js" */
/** @import {Box} from "./types.js" */

export const GLIDE_MS = 220;
export const STAGGER_MS = 28;
const FLIP_MS = 260;

/** @param {() => void} task */
export const afterPaint = (task) => requestAnimationFrame(() => setTimeout(task));

/**
 * An animation that leaves nothing behind. While a finished one lingers, Chromium runs the
 * element's later glides on the main thread, where they compete with the next move.
 * @type {(element: HTMLElement, ...how: Parameters<HTMLElement["animate"]>) => void}
 */
function playOnce(element, ...how) {
  const animation = element.animate(...how);
  animation.onfinish = () => animation.cancel();
}

/**
 * The styles that put a card in a box.
 * @param {Box} box
 * @param {Layout} layout
 */
export const placed = ({ x, y, width }, { cardWidth }) => ({
  translate: `${x}px ${y}px`,
  scale: String(width / cardWidth),
});

/**
 * @param {HTMLElement} card
 * @param {Keyframe} start
 * @param {number} pace
 * @param {number} delay
 */
export function flyFrom(card, start, pace, delay) {
  const duration = GLIDE_MS * pace * 1.3;
  playOnce(card, [{ ...start, offset: 0 }], {
    duration,
    delay,
    easing: "ease-out",
    fill: "backwards",
  });
}

/**
 * Sends a card off to a box, and removes it.
 * @param {HTMLElement} card
 * @param {Box} box
 * @param {number} pace
 */
export function flyAway(card, { x, y }, pace) {
  const end = { translate: `${x}px ${y}px`, opacity: 0.2 };
  const flight = card.animate(end, { duration: GLIDE_MS * pace, easing: "ease-in" });
  flight.onfinish = flight.oncancel = () => card.remove();
}

/**
 * Turns a card over. Its new side is drawn only once it is edge on, which keeps that work out of
 * the first frame of a move.
 * @param {HTMLElement} card
 * @param {() => void} drawSide
 * @param {number} pace
 * @param {number} delay
 */
export function flip(card, drawSide, pace, delay) {
  const duration = (FLIP_MS * pace) / 2;
  const [flat, edgeOn] = [1, 0].map((width) => `translateX(50%) scaleX(${width}) translateX(-50%)`);
  const closing = card.animate(
    { transform: [flat, edgeOn] },
    { duration, delay, easing: "ease-in", fill: "forwards" },
  );
  closing.onfinish = () => {
    closing.cancel();
    drawSide();
    playOnce(card, { transform: [edgeOn, flat] }, { duration, easing: "ease-out" });
  };
}
