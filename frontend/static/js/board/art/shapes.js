/**
 * Suits and ranks as path data, so that cards look the same whatever fonts a device has.
 * Paths use only absolute M, L, Q and C, which lets `mapPoints` move them.
 */

import { svg } from "../../site/dom.js";

/**
 * @param {string} path
 * @param {(x: number, y: number) => number[]} move
 */
function mapPoints(path, move) {
  return path.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, x, y) =>
    move(Number(x), Number(y))
      .map((value) => value.toFixed(2))
      .join(" "),
  );
}

/**
 * @param {string} path
 * @param {number} distance
 */
export const lowered = (path, distance) => mapPoints(path, (x, y) => [x, y + distance]);

/**
 * A left half, and its reflection in the middle of a 100-unit box.
 * @param {string} half
 */
export const mirrored = (half) => half + mapPoints(half, (x, y) => [100 - x, y]);

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function dot(x, y, radius) {
  const unit = "M0 -9C5 -9 9 -5 9 0C9 5 5 9 0 9C-5 9 -9 5 -9 0C-9 -5 -5 -9 0 -9Z";
  return mapPoints(unit, (u, v) => [x + (u * radius) / 9, y + (v * radius) / 9]);
}

/** @type {Record<string, string>} */
const SUITS = {
  C:
    "M50 0C30 0 20 22 34 40C16 30 0 42 0 59C0 82 32 90 46 66C45 82 41 92 32 100L68 100" +
    "C59 92 55 82 54 66C68 90 100 82 100 59C100 42 84 30 66 40C80 22 70 0 50 0Z",
  S:
    "M50 0C38 22 5 36 5 61C5 82 33 89 46 71C45 84 41 93 33 100L67 100" +
    "C59 93 55 84 54 71C67 89 95 82 95 61C95 36 62 22 50 0Z",
  H: "M50 99C38 76 2 56 2 28C2 -2 42 -7 50 24C58 -7 98 -2 98 28C98 56 62 76 50 99Z",
  D: "M50 -2Q33 27 9 50Q33 73 50 102Q67 73 91 50Q67 27 50 -2Z",
};

/**
 * A suit sign centred on a point. A negative size turns it upside down.
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function pip(suit, x, y, size) {
  return mapPoints(SUITS[suit], (u, v) => [x + (u / 100 - 0.5) * size, y + (v / 100 - 0.5) * size]);
}

/**
 * Pen strokes, 24 high and 16 wide; the 10 is 24 wide.
 * @type {Record<string, string>}
 */
const RANK_STROKES = {
  A: "M1 24L8.5 0L16 24M4 16.5L13 16.5M-1 24L4 24M13 24L18 24",
  2: "M1 6C1 -2 15 -2 15 6.5C15 13 2 15 1 24L15.5 24L15.5 21",
  3: "M1.5 3L1.5 0L14.5 0L7 9.5C19 8 19 24.3 7.5 24.3Q2.5 24.3 0.5 20.5",
  4: "M12 24L12 0L0 17L17 17M8.5 24L15.5 24",
  5: "M14.5 0L3 0L2 11C9 6 15.5 10 15.5 16.5C15.5 25 4 27 0.5 20.5",
  6: "M13.5 1C5 -3 0.5 5 0.5 15C0.5 27.5 15.5 27 15.5 16.5C15.5 7 3 7 0.7 15",
  7: "M0.5 3.5L0.5 0L15.5 0Q7 11 6 24",
  8: "M8 11C-0.5 10 -0.5 -0.3 8 -0.3C16.5 -0.3 16.5 10 8 11C-2 12 -2 24.3 8 24.3C18 24.3 18 12 8 11Z",
  9: "M2.5 23C11 27 15.5 19 15.5 9C15.5 -3.5 0.5 -3 0.5 7.5C0.5 17 13 17 15.3 9",
  T: "M-0.5 2.5L3 0L3 24M17 -0.3C8 -0.3 8 24.3 17 24.3C26 24.3 26 -0.3 17 -0.3Z",
  J: "M7 0L16 0M12 0L12 17C12 26.5 1 26.5 1 18",
  Q: "M8.5 -0.3C-2.5 -0.3 -2.5 23.5 8.5 23.5C19.5 23.5 19.5 -0.3 8.5 -0.3ZM8 16Q12 24 17.5 25",
  K: "M2.5 0L2.5 24M0 0L5 0M0 24L5 24M15 0L2.5 15M7 10L15.5 24M12 0L17 0M12.5 24L17.5 24",
  R: "M2.5 0L2.5 24M0 24L5 24M0 0L8 0C17.5 0 17.5 12.5 8 12.5L2.5 12.5M8 12.5L15.5 24L17.5 24",
  B: "M2.5 0L2.5 24M0 0L7.5 0C16.5 0 16.5 11.3 7.5 11.3L2.5 11.3M7.5 11.3C18.5 11.3 18.5 24 7.5 24L0 24",
  D: "M2.5 0L2.5 24M0 0L6.5 0C20 0 20 24 6.5 24L0 24",
  V: "M1 0L8.5 24L16 0M-1 0L4 0M13 0L18 0",
};

/** @param {string} letter */
export const canDraw = (letter) => letter in RANK_STROKES;

/**
 * A rank with its top left corner at a point.
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function rankStrokes(rank, x, y, height) {
  return mapPoints(RANK_STROKES[rank], (u, v) => [x + (u * height) / 24, y + (v * height) / 24]);
}

/**
 * @param {string} rank
 * @param {number} height
 */
export const rankWidth = (rank, height) => ((rank === "T" ? 24 : 17) * height) / 24;

/** @typedef {[paint: string, path: string]} Layer A path, and the class that paints it. */

/**
 * @param {string} viewBox
 * @param {Layer[]} layers
 * @param {string} [look] Its classes.
 */
export function picture(viewBox, layers, look) {
  const paths = layers.map(([paint, d]) => svg("path", { class: `art-${paint}`, d }));
  return svg("svg", { viewBox, class: look, "aria-hidden": true }, paths);
}
