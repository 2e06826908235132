/** A crowded column, magnified so that each card can be read and picked. */

import { UNKNOWN } from "../rules/cards.js";
import { drawCard } from "./art/face.js";
import { flag, part } from "./elements.js";

/** @import {Layout} from "./layout.js" */
/** @import {Spot} from "./board.js" */

const PADDING = 8;

export class Loupe {
  /** @type {string | null} The column on show. */
  pile = null;
  #element;

  /** @param {HTMLElement} root */
  constructor(root) {
    // Screen readers have the column's name, which lists the same cards.
    this.#element = part(root, "board-loupe", { "aria-hidden": true, hidden: true });
  }

  /**
   * @param {string} pile
   * @param {string[]} codes
   * @param {Layout} layout
   * @param {number[]} movable The sizes of the runs that have a move.
   */
  open(pile, codes, layout, movable) {
    const element = this.#element;
    const cardWidth = Math.max(62, layout.cardWidth);
    const compact = cardWidth < 90;
    const strip = Math.round(cardWidth * (compact ? 0.52 : 0.33));
    const columns = Math.ceil(
      codes.length / Math.max(1, Math.floor((layout.height - 4 * PADDING) / strip)),
    );
    const rows = Math.ceil(codes.length / columns);
    element.replaceChildren();
    codes.forEach((code, index) => {
      const count = codes.length - index;
      const marks = { "data-count": count, "data-movable": movable.includes(count) };
      const cell = part(element, "board-loupe-card", marks);
      cell.append(drawCard(code === UNKNOWN ? null : code, { compact }));
    });
    // It opens beside the column, so that the finger on it hides nothing.
    const width = columns * (cardWidth + PADDING) + PADDING;
    const zone = layout.zones[pile];
    const left = zone.x > layout.width / 2 ? zone.x - width : zone.x + zone.width;
    const top = Math.min(zone.y, layout.height - rows * strip - 3 * PADDING);
    element.style.setProperty("--card-width", `${cardWidth}px`);
    element.style.gridTemplateRows = `repeat(${rows}, ${strip}px)`;
    element.style.left = `${Math.max(0, Math.min(left, layout.width - width))}px`;
    element.style.top = `${Math.max(0, top)}px`;
    element.hidden = false;
    this.pile = pile;
  }

  close() {
    this.#element.hidden = true;
    this.pile = null;
  }

  /**
   * Marks the top `count` cards.
   * @param {number} count
   */
  point(count) {
    for (const cell of this.#element.querySelectorAll("div")) {
      flag(cell, "pointed", Number(cell.dataset.count) === count);
    }
  }

  /**
   * The magnified card under a pointer.
   * @param {MouseEvent} event
   * @returns {Spot | null}
   */
  spotAt({ clientX, clientY }) {
    if (!this.pile) return null;
    const cell = document.elementFromPoint(clientX, clientY)?.closest(".board-loupe-card");
    const ours = cell instanceof HTMLElement && this.#element.contains(cell);
    return ours ? { pile: this.pile, count: Number(cell.dataset.count) } : null;
  }
}
