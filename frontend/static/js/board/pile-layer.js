/** The places on the felt, and over them one named control for each pile. */

import { el } from "../site/dom.js";
import { pgettext } from "../words/i18n.js";
import { drawEmblem, drawNeed } from "./art/face.js";
import { fit, flag, part } from "./elements.js";
import { boxOf, spread, stockTop } from "./layout.js";
import { COLUMNS, describePile, FOUNDATIONS, isColumn, PILES, rowsIn } from "./names.js";

/** @import {Layout} from "./layout.js" */
/** @import {Box, Scene} from "./board.js" */

// Translators: a tiny tab over the card that a foundation takes next. Six letters fit.
const NEXT = pgettext("card needed", "next");

/** A slot's kind goes by the first letter of its name. @type {Record<string, string>} */
const KINDS = { t: "column", f: "upward", s: "sequence" };

export class PileLayer {
  /** @type {Record<string, HTMLElement>} */
  controls = {};
  /** @type {Record<string, HTMLElement>} A frame on each pile, where a move to it would land. */
  marks = {};
  /** @type {Layout | null} */
  #layout = null;
  #felt;
  #rows = el("span", { class: "board-rows", "aria-hidden": true });

  /**
   * @param {HTMLElement} root
   * @param {boolean} interactive
   */
  constructor(root, interactive) {
    this.#felt = part(root, "board-slots", { "aria-hidden": true });
    for (const pile of PILES) {
      const shared = { class: "board-pile", "data-pile": pile };
      const control = interactive
        ? el("button", { ...shared, type: "button", tabindex: pile === "t1" ? 0 : -1 })
        : el("div", { ...shared, role: "img" });
      this.controls[pile] = root.appendChild(control);
      this.marks[pile] = control.appendChild(el("span", { class: "board-mark" }));
    }
    this.controls.stock.append(this.#rows);
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  draw(scene, layout) {
    const rearranged = layout !== this.#layout;
    if (rearranged) this.#arrange(layout);
    const { view, needs } = scene;
    for (const pile of PILES) {
      const control = this.controls[pile];
      const label = describePile(scene, pile);
      // The label says all that a pile holds, so the same label means the same picture.
      if (!rearranged && label === control.getAttribute("aria-label")) continue;
      control.setAttribute("aria-label", label);
      flag(control, "crowded", isColumn(pile) && spread(layout, pile, view).crowded);
      fit(this.marks[pile], within(layout.zones[pile], boxOf(layout, view, { pile, count: 1 })));
    }
    FOUNDATIONS.forEach((pile, index) => {
      const need = needs[index];
      const mark = this.marks[pile];
      const key = need ? `${need.rank} ${need.suit ?? need.colour}` : undefined;
      if (mark.dataset.need !== key) mark.replaceChildren(...(need ? [drawNeed(need)] : []));
      flag(mark, "need", key);
      flag(mark, "label", NEXT);
    });
    const rows = rowsIn(view.stock);
    this.#felt.querySelectorAll(".playing-card").forEach((back, row) => {
      back.toggleAttribute("hidden", row >= rows);
    });
    flag(this.controls.stock, "cards", String(view.stock));
    flag(this.#rows, "rows", String(rows));
    fit(this.#rows, within(layout.zones.stock, stockTop(layout, view.stock)));
  }

  /** Slides the next row off the stock, or puts it back. @param {boolean} out */
  drawOutRow(out) {
    const backs = this.#felt.querySelectorAll(".playing-card:not([hidden])");
    const top = /** @type {HTMLElement | undefined} */ (backs[backs.length - 1]);
    if (top) top.style.translate = out ? "0 25%" : "";
  }

  /** @param {Layout} layout */
  #arrange(layout) {
    this.#layout = layout;
    this.#felt.replaceChildren();
    const { t1 } = layout.zones;
    fit(part(this.#felt, "board-crest"), { ...t1, width: t1.width * COLUMNS.length });
    for (const [name, box] of Object.entries(layout.slots)) {
      const kind = name === "stock" ? name : KINDS[name[0]];
      const slot = el("div", { class: `board-slot board-slot-${kind}` }, drawEmblem(kind));
      fit(this.#felt.appendChild(slot), box);
    }
    COLUMNS.forEach((pile, index) => {
      const number = part(this.#felt, "board-number");
      const { x, y, width } = layout.slots[pile];
      const height = layout.numberHeight;
      number.textContent = String(index + 1);
      number.style.fontSize = `${height - 2}px`;
      fit(number, { x, y: y - height, width, height });
    });
    for (const box of layout.stock) fit(part(this.#felt, "playing-card"), box);
    for (const pile of PILES) fit(this.controls[pile], layout.zones[pile]);
  }
}

/** @type {(zone: Box, box: Box) => Box} */
const within = (zone, box) => ({ ...box, x: box.x - zone.x, y: box.y - zone.y });
