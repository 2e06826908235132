/** The whole game by keyboard. */

import { cardName } from "../rules/card-words.js";
import { gettext, pgettext } from "../words/i18n.js";
import { fit, part } from "./elements.js";
import { boxOf } from "./layout.js";
import { COLUMNS, describePile, FOUNDATIONS, faceUp, isColumn, PILES } from "./names.js";

/** @import {Board, Option, Spot} from "./board.js" */

/** The shortcut sheet lists these keys. */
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

/** @param {Board} board */
export function listenToKeyboard(board) {
  const { root, signal, hand, loupe, piles } = board;
  /** A count of 0 stands for the whole pile. @type {Spot} */
  let at = { pile: "t1", count: 0 };
  const cursor = part(root, "board-cursor");

  document.addEventListener("keydown", keyDown, { signal });
  // The cursor shows from the first key, wherever it is pressed, until the next touch or click.
  document.addEventListener("keydown", () => board.useKeys(true), { signal, capture: true });
  root.addEventListener("pointerdown", () => board.useKeys(false));
  for (const pile of PILES) piles.controls[pile].addEventListener("focus", () => arrive(pile));

  /** Keeps the cursor on its cards after the scene or the layout changes. */
  function refresh() {
    const { layout, scene } = board;
    if (at.count > faceUp(scene.view, at.pile).length) at.count = 0;
    fit(cursor, boxOf(layout, scene.view, at));
  }

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    const action = actionFor(key);
    if (!action) return;
    if (!root.contains(document.activeElement)) {
      if (!takesFromAfar(key, event)) return;
      goTo(at.pile);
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
  function takesFromAfar(key, event) {
    const { scene, settings } = board;
    if (isSpokenFor(event) || !scene.options.length) return false;
    if (/^\w$/.test(key)) return settings.shortcuts;
    return document.activeElement?.matches("body, main") ?? true;
  }

  /**
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  function actionFor(key) {
    const { pile } = at;
    if (key === "escape") return hand.held || loupe.pile ? putBack : undefined;
    if (hand.dragging) return undefined;
    if (/^\d$/.test(key)) return () => choose(`t${Number(key) || 10}`);
    return {
      arrowleft: () => across(-1),
      arrowright: () => across(1),
      arrowup: () => along(1),
      arrowdown: () => along(-1),
      home: () => goTo("t1"),
      end: () => goTo("t10"),
      enter: () => choose(pile),
      " ": () => choose(pile),
      f: () => send(({ to }) => FOUNDATIONS.includes(to ?? ""), NO_FOUNDATION),
      s: () => send(({ to }) => to === "s", NO_WHOLE_RUN),
      m: () => send(({ obvious }) => obvious, gettext("This column has no obvious move.")),
      c: () => board.say(describePile(board.scene, pile)),
    }[key];
  }

  function putBack() {
    board.pointer?.cancel();
    loupe.close();
    hand.putDown();
  }

  /** @param {string} pile */
  function choose(pile) {
    const spot = pile === at.pile ? { ...at } : { pile, count: 0 };
    goTo(pile);
    hand.tap(spot);
    if (!hand.held || hand.options.length) return;
    board.refuse(
      hand.held.count ? gettext("No move from this column.") : gettext("Nothing fits here yet."),
    );
  }

  /**
   * Plays the first move of a kind from the held cards, or else from the focused column.
   * @param {(option: Option) => boolean} suits
   * @param {string} otherwise
   */
  function send(suits, otherwise) {
    const { pile, count } = hand.held?.count ? hand.held : at;
    const options = board.scene.options.filter((option) => option.from === pile && suits(option));
    const option =
      options.find((each) => each.count === count) ?? options.sort((a, b) => b.count - a.count)[0];
    if (!option) return board.refuse(otherwise);
    // A move that cannot be undone is first picked up, which shows and says so.
    if (option.final && !hand.held?.count) return hand.pickUp({ pile, count: option.count });
    goTo(pile);
    hand.send({ pile, count: option.count }, option.to);
  }

  /** @param {number} step */
  function across(step) {
    const { zones } = board.layout;
    const ring = [...COLUMNS, ...TRAY.toSorted((a, b) => zones[a].x - zones[b].x)];
    goTo(ring[(ring.indexOf(at.pile) + step + ring.length) % ring.length]);
  }

  /** @param {number} step 1 is up the screen, deeper into a column. */
  function along(step) {
    const { pile } = at;
    const cards = faceUp(board.scene.view, pile);
    const count = Math.max(1, at.count) + step;
    if (count < 1 || count > cards.length) return leave(step);
    at = { pile, count };
    refresh();
    const card = cardName(cards[cards.length - count]);
    const values = { card, number: count, total: cards.length };
    board.say(gettext("%(card)s, card %(number)s of %(total)s", values));
    if (!board.isCrowded(pile)) return;
    board.magnify(pile);
    loupe.point(count);
  }

  /**
   * Goes to the nearest pile above or below.
   * @param {number} step
   */
  function leave(step) {
    const { slots, zones } = board.layout;
    const here = zones[at.pile];
    /** @type {(pile: string) => number} */
    const distance = (pile) => {
      const { x, y, width } = zones[pile];
      return Math.hypot(3 * (x + width / 2 - here.x - here.width / 2), y - here.y);
    };
    const [nearest] = (isColumn(at.pile) ? TRAY : PILES)
      .filter((pile) => (here.y - zones[pile].y) * step > slots.f1.height / 2)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) goTo(nearest);
  }

  /** @param {string} pile */
  function goTo(pile) {
    loupe.close();
    piles.controls[pile].focus({ preventScroll: true });
    arrive(pile);
  }

  /** @param {string} pile */
  function arrive(pile) {
    const { controls } = piles;
    controls[at.pile].tabIndex = -1;
    controls[pile].tabIndex = 0;
    at = { pile, count: 0 };
    refresh();
  }

  return { focus: () => goTo(at.pile), refresh };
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
