/** The whole game by keyboard. */

import { cardName } from "../rules/card-words.js";
import { gettext, pgettext } from "../words/i18n.js";
import { fit, part } from "./elements.js";
import { boxOf } from "./layout.js";
import { COLUMNS, describePile, FOUNDATIONS, faceUp, isColumn, PILES } from "./names.js";

/** @import {Board} from "./board.js" */
/** @import {Option, Spot} from "./types.js" */

/** For a shortcut sheet. */
export const KEYS = [
  { keys: ["←", "→"], does: gettext("Go to the previous or next pile") },
  { keys: ["↑", "↓"], does: gettext("Go along a column card by card, and on to the foundations") },
  {
    keys: [pgettext("key", "Home"), pgettext("key", "End")],
    does: gettext("Go to the first or last column"),
  },
  {
    keys: [pgettext("key", "Enter"), pgettext("key", "Space")],
    does: gettext("Pick up cards, put them on this pile, or deal from the stock"),
  },
  {
    keys: [pgettext("key", "1 to 9"), "0"],
    does: gettext("Pick up from that column, or put cards on it (0 is column 10)"),
  },
  { keys: ["F"], does: gettext("Send the card to an upward foundation") },
  { keys: ["S"], does: gettext("Send the King-to-Ace run to a sequence foundation") },
  { keys: ["M"], does: gettext("Make this column’s obvious move") },
  { keys: ["C"], does: gettext("Read this pile aloud, with a screen reader") },
  { keys: [pgettext("key", "Esc")], does: gettext("Put the cards back") },
];

const NO_FOUNDATION = gettext("No foundation takes this card.");
const NO_WHOLE_RUN = gettext("This column has no whole run from King to Ace.");
const TRAY = PILES.filter((pile) => !isColumn(pile));

export class KeyboardInput {
  /** @type {Spot} A count of 0 stands for the whole pile. */
  #at = { pile: "t1", count: 0 };
  #board;
  #cursor;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root, piles, signal } = board;
    this.#cursor = part(root, "board-cursor");
    document.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    // The cursor shows from the first key, wherever it is pressed, until the next touch or click.
    document.addEventListener("keydown", () => board.useKeys(true), { signal, capture: true });
    root.addEventListener("pointerdown", () => board.useKeys(false), { signal });
    for (const [pile, control] of Object.entries(piles.controls)) {
      control.addEventListener("focus", () => this.#arrive(pile), { signal });
    }
  }

  focus() {
    this.#goTo(this.#at.pile);
  }

  /** Keeps the cursor on its cards after the scene or the layout changes. */
  refresh() {
    const { layout, scene } = this.#board;
    if (this.#at.count > faceUp(scene.view, this.#at.pile).length) this.#at.count = 0;
    fit(this.#cursor, boxOf(layout, scene.view, this.#at));
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    const action = this.#actionFor(key);
    if (!action) return;
    if (!this.#board.root.contains(document.activeElement)) {
      if (!this.#takesFromAfar(key, event)) return;
      this.focus();
    }
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) action();
  }

  /**
   * With the focus elsewhere, a digit or a letter is a shortcut like any other. The remaining keys
   * are taken only if nothing has the focus, as on a page that has just opened.
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #takesFromAfar(key, event) {
    const { scene, settings } = this.#board;
    if (isSpokenFor(event) || !scene.options.length) return false;
    if (/^\w$/.test(key)) return settings.shortcuts;
    return document.activeElement?.matches("body, main") ?? true;
  }

  /**
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  #actionFor(key) {
    const { hand, loupe, scene } = this.#board;
    const { pile } = this.#at;
    if (key === "escape") return hand.held || loupe.pile ? () => this.#escape() : undefined;
    if (hand.dragging) return undefined;
    if (/^\d$/.test(key)) return () => this.#choose(`t${Number(key) || 10}`);
    return {
      arrowleft: () => this.#across(-1),
      arrowright: () => this.#across(1),
      arrowup: () => this.#along(1),
      arrowdown: () => this.#along(-1),
      home: () => this.#goTo("t1"),
      end: () => this.#goTo("t10"),
      enter: () => this.#choose(pile),
      " ": () => this.#choose(pile),
      f: () => this.#send(({ to }) => FOUNDATIONS.includes(to ?? ""), NO_FOUNDATION),
      s: () => this.#send(({ to }) => to === "s", NO_WHOLE_RUN),
      m: () => this.#send(({ obvious }) => obvious, gettext("This column has no obvious move.")),
      c: () => this.#board.say(describePile(scene, pile)),
    }[key];
  }

  #escape() {
    this.#board.pointer?.cancel();
    this.#board.loupe.close();
    this.#board.hand.putDown();
  }

  /** @param {string} pile */
  #choose(pile) {
    const spot = pile === this.#at.pile ? { ...this.#at } : { pile, count: 0 };
    this.#goTo(pile);
    const { hand } = this.#board;
    hand.tap(spot);
    if (!hand.held || hand.options.length) return;
    this.#board.refuse(
      hand.held.count ? gettext("No move from this column.") : gettext("Nothing fits here yet."),
    );
  }

  /**
   * Plays the first move of a kind from the held cards, or else from the focused column.
   * @param {(option: Option) => boolean} suits
   * @param {string} otherwise
   */
  #send(suits, otherwise) {
    const { hand, scene } = this.#board;
    const { pile, count } = hand.held?.count ? hand.held : this.#at;
    const options = scene.options.filter((option) => option.from === pile && suits(option));
    const option =
      options.find((each) => each.count === count) ?? options.sort((a, b) => b.count - a.count)[0];
    if (!option) return this.#board.refuse(otherwise);
    // A move that cannot be undone is first picked up, which shows and says so.
    if (option.final && !hand.held?.count) return hand.pickUp({ pile, count: option.count });
    this.#goTo(pile);
    hand.send({ pile, count: option.count }, option.to);
  }

  /** @param {number} step */
  #across(step) {
    const { zones } = this.#board.layout;
    const ring = [...COLUMNS, ...TRAY.toSorted((a, b) => zones[a].x - zones[b].x)];
    this.#goTo(ring[(ring.indexOf(this.#at.pile) + step + ring.length) % ring.length]);
  }

  /** @param {number} step 1 is up the screen, deeper into a column. */
  #along(step) {
    const board = this.#board;
    const { pile } = this.#at;
    const cards = faceUp(board.scene.view, pile);
    const count = Math.max(1, this.#at.count) + step;
    if (count < 1 || count > cards.length) return this.#leave(step);
    this.#at = { pile, count };
    this.refresh();
    const card = cardName(cards[cards.length - count]);
    const values = { card, number: count, total: cards.length };
    board.say(gettext("%(card)s, card %(number)s of %(total)s", values));
    if (!board.isCrowded(pile)) return;
    board.magnify(pile);
    board.loupe.point(count);
  }

  /**
   * Goes to the nearest pile above or below.
   * @param {number} step
   */
  #leave(step) {
    const { slots, zones } = this.#board.layout;
    const here = zones[this.#at.pile];
    const piles = isColumn(this.#at.pile) ? TRAY : PILES;
    /** @type {(pile: string) => number} */
    const distance = (pile) => {
      const { x, y, width } = zones[pile];
      return Math.hypot(3 * (x + width / 2 - here.x - here.width / 2), y - here.y);
    };
    const [nearest] = piles
      .filter((pile) => (here.y - zones[pile].y) * step > slots.f1.height / 2)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) this.#goTo(nearest);
  }

  /** @param {string} pile */
  #goTo(pile) {
    this.#board.loupe.close();
    this.#board.piles.controls[pile].focus({ preventScroll: true });
    this.#arrive(pile);
  }

  /** @param {string} pile */
  #arrive(pile) {
    const { controls } = this.#board.piles;
    controls[this.#at.pile].tabIndex = -1;
    controls[pile].tabIndex = 0;
    this.#at = { pile, count: 0 };
    this.refresh();
  }
}

/**
 * The key that was pressed, in lower case, as a shortcut names it. A layout with no Latin letters,
 * such as Russian or Arabic, answers by the key's place on an English keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function keyOf({ key = "", code, shiftKey }) {
  // On an AZERTY keyboard the top row gives digits only with Shift.
  const digit = !shiftKey && /^Digit(\d)$/.exec(code)?.[1];
  if (digit) return digit;
  if (/^[ -~\p{Script=Latin}]/u.test(key)) return key.toLowerCase();
  if (key === "؟") return "?";
  return /^(?:Key|Numpad)(\w)$/.exec(code)?.[1].toLowerCase() ?? key;
}

/**
 * Whether a key belongs to a field or a dialog, or has been dealt with already.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ target, defaultPrevented }) {
  const typing =
    target instanceof Element && target.closest("input, textarea, select, [contenteditable]");
  return Boolean(defaultPrevented || typing || document.querySelector("dialog[open]"));
}
