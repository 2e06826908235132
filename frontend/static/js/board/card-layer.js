/** The cards on the table, and their gliding and flipping. `pace` multiplies durations. */

import { KING, UNKNOWN } from "../rules/cards.js";
import { drawFace } from "./art/face.js";
import { flag, flags, part } from "./elements.js";
import { spread, stockTop } from "./layout.js";
import { COLUMNS, isColumn } from "./names.js";
import { track } from "./tracking.js";

/** @import {Layout} from "./layout.js" */
/** @import {Card, Piles} from "./tracking.js" */
/** @import {Box, Point, Spot, View} from "./board.js" */

/**
 * @typedef {object} Sprite
 * @property {HTMLElement} element
 * @property {string | null} face The code that is drawn.
 * @property {Box} box Where it rests.
 * @property {number} depth Its place in its pile, from the bottom.
 * @property {number} [indexScale]
 * @property {string} [written] The styles last set, so that a card at rest costs nothing.
 */

const GLIDE_MS = 220;
const STAGGER_MS = 28;
const FLIP_MS = 260;
const [FLAT, EDGE_ON] = [1, 0].map((width) => `translateX(50%) scaleX(${width}) translateX(-50%)`);
/** More cards than one move can carry: a new game, or a leap through a replay. */
const LEAP = 13;

export class CardLayer {
  /** @type {Piles} */
  piles = {};
  /** @type {Map<Card, Sprite>} */
  #sprites = new Map();
  /** @type {Sprite[]} */
  #carried = [];
  #stock = 0;
  #compact = false;
  #largePrint = false;
  #landing = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.element = part(root, "board-cards", { "aria-hidden": true });
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {number} pace Multiplies durations; 0 puts every card straight in its place.
   */
  draw(view, layout, pace) {
    const { piles, moved, added, removed } = track(this.piles, view);
    const leap = moved.length + added.length > LEAP;
    const dealing = view.stock < this.#stock && !leap;
    const stock = stockTop(layout, Math.max(view.stock, this.#stock));
    const redraw = layout.compact !== this.#compact || layout.largePrint !== this.#largePrint;
    for (const card of removed) this.#discard(card, view.stock > this.#stock ? pace : 0, stock);
    this.piles = piles;
    this.#stock = view.stock;
    this.#compact = layout.compact;
    this.#largePrint = layout.largePrint;
    this.glideAt(pace);

    for (const [pile, cards] of Object.entries(piles)) {
      const { boxes, indexScale } = placesOf(layout, pile, view, cards.length);
      cards.forEach((card, depth) => {
        const sprite = this.#sprites.get(card) ?? this.#create(card, boxes[depth]);
        const { element } = sprite;
        // A finished sequence lies with its King on top.
        sprite.depth = pile === "s" ? KING - 1 - (depth % KING) : depth;
        sprite.box = boxes[depth];
        const buried = !isColumn(pile) && depth % KING > 0;
        flags(element, { in: pile, depth: String(depth), card: card.code, buried });
        squeeze(sprite, card.code && depth < cards.length - 1 ? indexScale : 1);
        if (!this.#carried.includes(sprite)) this.#rest(sprite, layout);

        const order = added.indexOf(card);
        const dealt = dealing && order >= 0;
        const delay = dealt ? order * STAGGER_MS * pace : 0;
        if (dealt || moved.includes(card)) flag(element, "flying", true);
        if (dealt && pace) flyFrom(element, placed(stock, layout), pace, delay);
        const face = card.code === UNKNOWN ? null : card.code;
        const seen = dealt || (order < 0 && !leap);
        if (face !== sprite.face || redraw) this.#turn(sprite, face, seen ? pace : 0, delay);
      });
    }
    this.#landAfter(pace * (GLIDE_MS + (dealing ? 12 * STAGGER_MS : 0)));
  }

  /** @param {number} pace */
  glideAt(pace) {
    this.element.style.setProperty("--glide", `${GLIDE_MS * pace}ms`);
  }

  /**
   * Shows the columns arriving from the stock, row by row.
   * @param {Layout} layout
   * @param {number} pace
   */
  dealOut(layout, pace) {
    const stock = placed(stockTop(layout, this.#stock), layout);
    COLUMNS.flatMap((pile) => this.#spritesAt({ pile, count: Infinity }))
      .sort((one, other) => one.depth - other.depth)
      .forEach(({ element }, index) => {
        flyFrom(element, { ...stock, opacity: 0 }, pace, (index * STAGGER_MS * pace) / 3);
      });
  }

  /**
   * The elements of the top cards of a pile, bottom card first.
   * @param {Spot} spot
   */
  elementsAt(spot) {
    return this.#spritesAt(spot).map((sprite) => sprite.element);
  }

  /**
   * Holds cards away from their places, under a finger or the mouse.
   * @param {Spot} spot
   * @param {Point} corner Of the first card.
   */
  carry(spot, corner) {
    this.#carried = this.#spritesAt(spot);
    for (const { element } of this.#carried) flag(element, "carried", true);
    this.setOff(spot, corner);
  }

  /**
   * Sends cards gliding towards a place. The next `draw` settles where they belong.
   * @param {Spot} spot
   * @param {Point} target
   */
  setOff(spot, target) {
    const sprites = this.#spritesAt(spot);
    for (const sprite of sprites) {
      sprite.written = "";
      sprite.element.style.translate = `${target.x}px ${target.y + sprite.box.y - sprites[0].box.y}px`;
    }
  }

  /** Lets go of carried cards. The next `draw` sends them where they belong. */
  release() {
    for (const { element } of this.#carried.splice(0)) {
      flags(element, { carried: false, flying: true });
    }
  }

  /** @param {Spot} spot */
  #spritesAt({ pile, count }) {
    const cards = count ? (this.piles[pile] ?? []).slice(-count) : [];
    return cards.flatMap((card) => this.#sprites.get(card) ?? []);
  }

  /** @type {(card: Card, box: Box) => Sprite} */
  #create(card, box) {
    const sprite = { element: part(this.element, "playing-card"), face: null, box, depth: 0 };
    this.#sprites.set(card, sprite);
    return sprite;
  }

  /** @type {(sprite: Sprite, layout: Layout) => void} */
  #rest(sprite, layout) {
    const { element, box, depth } = sprite;
    const style = placed(box, layout);
    const written = `${style.translate} ${style.scale} ${depth}`;
    if (written === sprite.written) return;
    sprite.written = written;
    Object.assign(element.style, style);
    element.style.setProperty("--depth", String(depth));
  }

  /** @type {(card: Card, pace: number, stock: Box) => void} */
  #discard(card, pace, stock) {
    const { element } = /** @type {Sprite} */ (this.#sprites.get(card));
    this.#sprites.delete(card);
    if (!pace) return element.remove();
    flags(element, { in: null, flying: true });
    const end = { translate: `${stock.x}px ${stock.y}px`, opacity: 0.2 };
    const flight = element.animate(end, { duration: GLIDE_MS * pace, easing: "ease-in" });
    flight.onfinish = flight.oncancel = () => element.remove();
  }

  /**
   * Turns a card over. Its new side is drawn only once it is edge on, which keeps that work out of
   * the first frame of a move.
   * @type {(sprite: Sprite, face: string | null, pace: number, delay: number) => void}
   */
  #turn(sprite, face, pace, delay) {
    sprite.face = face;
    // It draws the side that is due by then, in case the card has been turned again.
    const drawSide = () =>
      sprite.element.replaceChildren(
        sprite.face ? drawFace(sprite.face, this.#compact, this.#largePrint) : "",
      );
    if (!pace) return drawSide();
    const duration = (FLIP_MS * pace) / 2;
    const timing = { duration, delay, easing: "ease-in", fill: /** @type {const} */ ("forwards") };
    const closing = sprite.element.animate({ transform: [FLAT, EDGE_ON] }, timing);
    closing.onfinish = () => {
      closing.cancel();
      drawSide();
      playOnce(sprite.element, { transform: [EDGE_ON, FLAT] }, { duration, easing: "ease-out" });
    };
  }

  /**
   * Cards in flight stay above the rest until the last of them is down.
   * @param {number} wait
   */
  #landAfter(wait) {
    clearTimeout(this.#landing);
    const land = () => {
      for (const { element } of this.#sprites.values()) flag(element, "flying", false);
    };
    if (wait) this.#landing = setTimeout(land, wait);
    else land();
  }
}

/** @type {(sprite: Sprite, scale: number) => void} */
function squeeze(sprite, scale) {
  if (scale === (sprite.indexScale ?? 1)) return;
  sprite.indexScale = scale;
  flag(sprite.element, "squeezed", scale < 1);
  sprite.element.style.setProperty("--index-scale", String(scale));
}

/** @type {(layout: Layout, pile: string, view: View, length: number) => {boxes: Box[], indexScale: number}} */
function placesOf(layout, pile, view, length) {
  if (isColumn(pile)) return spread(layout, pile, view);
  const boxes = Array.from(
    { length },
    (_, depth) => layout.slots[pile === "s" ? `s${Math.floor(depth / KING) + 1}` : pile],
  );
  return { boxes, indexScale: 1 };
}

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
const placed = ({ x, y, width }, { cardWidth }) => ({
  translate: `${x}px ${y}px`,
  scale: String(width / cardWidth),
});

/**
 * @param {HTMLElement} card
 * @param {Keyframe} start
 * @param {number} pace
 * @param {number} delay
 */
function flyFrom(card, start, pace, delay) {
  const timing = { duration: GLIDE_MS * pace * 1.3, delay, easing: "ease-out" };
  playOnce(card, [{ ...start, offset: 0 }], { ...timing, fill: "backwards" });
}
