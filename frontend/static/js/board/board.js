/** The board draws a scene and reports gestures. It knows neither the rules nor the network. */

import { settings } from "../site/settings.js";
import { gettext } from "../words/i18n.js";
import { afterPaint, CardLayer } from "./card-layer.js";
import { rehearse, spinWheel } from "./effects.js";
import { flag, flags, part, pileOf } from "./elements.js";
import { cardMarks, Hand, pileMarks } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { layOut, spread } from "./layout.js";
import { Loupe } from "./loupe.js";
import { COLUMNS, FOUNDATIONS, faceUp, isColumn, PILES } from "./names.js";
import { PileLayer } from "./pile-layer.js";
import { listenToPointer } from "./pointer.js";
import { sameCards } from "./tracking.js";

/**
 * @typedef {import("../rules/view.js").View} View
 * @typedef {import("../rules/profiles.js").Need} Need
 * @typedef {import("../rules/scene.js").Option} Option
 * @typedef {import("../rules/scene.js").Scene} Scene
 * @typedef {import("../rules/scene.js").Gesture & {option: Option | null}} Attempt
 *
 * @typedef {object} Extras
 * @property {boolean} largePrint Cards of every size have the compact face.
 * @property {boolean} numbered Columns always show their numbers.
 * @typedef {import("../site/settings.js").Settings & Extras} Settings
 *
 * @typedef {{pile: string, count: number}} Spot The top `count` cards of a pile; 0 is the pile.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 */

/** @type {Scene} */
const BARE_TABLE = {
  view: {
    columns: COLUMNS.map(() => ({ down: 0, up: [] })),
    stock: 0,
    foundations: FOUNDATIONS.map(() => []),
    sequences: [],
    legal: [],
  },
  needs: [],
  options: [],
  last: null,
};

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");
const INSTRUCTIONS = gettext(
  "Arrow keys go from pile to pile, and up a column card by card. " +
    "Enter picks cards up and puts them down; so do the digits, for the ten columns.",
);

export class Board {
  scene = BARE_TABLE;
  /** @type {Option | null} */
  hinted = null;
  /** @type {string | null} The pile that dragged cards would land on. */
  over = null;
  hand = new Hand(this);
  #life = new AbortController();
  /** It is aborted when the board is destroyed. */
  signal = this.#life.signal;
  /** @type {Partial<Settings>} */
  #overrides = {};
  /** @type {Settings} */
  settings = this.#readSettings();
  layout = layOut(0, 0, this.settings);
  /** @type {Animation[]} A hint or a celebration under way. */
  #effect = [];
  #keyed = false;
  #voice;
  #undealt;

  /**
   * @param {HTMLElement} host The board fills it, so it needs a height of its own.
   * @param {object} [options]
   * @param {(attempt: Attempt) => void} [options.onAttempt] Hears every completed gesture.
   * @param {(reason: string) => void} [options.onRefusal] Hears why a gesture or a key named no
   *   move. By default that is only spoken.
   * @param {boolean} [options.interactive]
   * @param {string} [options.label]
   */
  constructor(host, { onAttempt, onRefusal, interactive = true, label } = {}) {
    const root = part(host, "board", {
      // As an application, it gets the arrows and digits that a screen reader would otherwise keep.
      role: interactive ? "application" : "group",
      "aria-label": label ?? gettext("Card table"),
      "aria-description": interactive ? INSTRUCTIONS : null,
      "data-interactive": interactive,
    });
    this.root = root;
    this.onAttempt = onAttempt ?? (() => {});
    this.refuse = onRefusal ?? ((/** @type {string} */ reason) => this.say(reason));
    this.#undealt = interactive;
    this.piles = new PileLayer(root, interactive);
    this.cards = new CardLayer(root);
    this.loupe = new Loupe(root);
    this.#voice = part(root, "board-voice", { "aria-live": interactive ? "polite" : null });
    this.pointer = interactive ? listenToPointer(this) : null;
    this.keyboard = interactive ? listenToKeyboard(this) : null;
    if (!interactive) root.addEventListener("click", ({ target }) => this.#peek(pileOf(target)));
    root.addEventListener("pointerdown", () => this.#play([]));
    const resizing = new ResizeObserver(() => {
      const { width, height } = this.layout;
      if (width !== root.clientWidth || height !== root.clientHeight) this.#arrange();
    });
    resizing.observe(root);
    this.signal.addEventListener("abort", () => resizing.disconnect());
    settings.subscribe(() => this.configure({}), this.signal);
    this.#arrange();
  }

  /** The board follows the player's settings, except for these. @param {Partial<Settings>} overrides */
  configure(overrides) {
    Object.assign(this.#overrides, overrides);
    this.settings = this.#readSettings();
    this.#arrange();
  }

  #readSettings() {
    const largePrint = settings.get("deck") === "large";
    return { ...settings.all(), largePrint, numbered: false, ...this.#overrides };
  }

  /** Multiplies every duration. */
  get pace() {
    return STILLNESS.matches ? 0 : this.settings.speed;
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    if (JSON.stringify(scene.view.columns) !== JSON.stringify(before.view.columns)) {
      this.#play([]);
      flag(this.root, "won", false);
    }
    /** @type {(pile: string | null | undefined) => boolean} */
    const changed = (pile) =>
      !sameCards(faceUp(before.view, pile ?? ""), faceUp(scene.view, pile ?? ""));
    this.scene = scene;
    // A scene that only confirms a move must not snatch what the player has picked up since.
    if (changed(this.hand.held?.pile)) {
      this.cards.release();
      this.hand.putDown();
    }
    if (changed(this.loupe.pile)) this.loupe.close();
    else if (this.loupe.pile) this.magnify(this.loupe.pile);
    if (COLUMNS.some(changed)) this.hinted = null;
    this.draw(before === BARE_TABLE ? 0 : this.pace);
    this.#renumber();
    this.#dealOnce();
    this.keyboard?.refresh();
  }

  /** @param {boolean} keyed Whether the player has last used a key, and not the pointer. */
  useKeys(keyed) {
    if (keyed === this.#keyed) return;
    this.#keyed = keyed;
    flag(this.root, "keyed", keyed);
    this.#renumber();
  }

  /** Columns show their numbers while keys or a hint use them. */
  get #numbered() {
    return this.settings.numbered || this.#keyed || this.hinted !== null;
  }

  /** Shows or hides the numbers, and moves the columns only if they leave no room for them. */
  #renumber() {
    flag(this.root, "numbered", this.#numbered);
    if (this.#layOut(this.layout).slots.t1.y !== this.layout.slots.t1.y) this.#arrange();
  }

  /** @param {{width: number, height: number}} size */
  #layOut({ width, height }) {
    return layOut(width, height, { ...this.settings, numbered: this.#numbered }, this.layout);
  }

  /** Lays the table out afresh for its size and settings. */
  #arrange() {
    const before = this.layout;
    this.layout = this.#layOut({ width: this.root.clientWidth, height: this.root.clientHeight });
    this.root.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.root.style.setProperty("--tray-width", `${this.layout.slots.f1.width}px`);
    const { compact, slots } = this.layout;
    flags(this.root, { numbered: this.#numbered, compact, small: slots.f1.width < 64 });
    this.loupe.close();
    const isSteady =
      before.width === this.layout.width && before.cardWidth === this.layout.cardWidth;
    this.draw(isSteady ? this.pace : 0);
    this.pointer?.follow();
    this.keyboard?.refresh();
    this.#dealOnce();
  }

  /** A new game is seen to be dealt, as soon as there are both cards and room for them. */
  #dealOnce() {
    if (!this.#undealt || this.scene === BARE_TABLE || !this.layout.height) return;
    this.#undealt = false;
    if (this.pace && !this.scene.last) this.cards.dealOut(this.layout, this.pace);
  }

  draw(pace = this.pace) {
    this.cards.draw(this.scene.view, this.layout, pace);
    // Restoring the pace restyles every card, which the next move should not have to wait for.
    if (pace !== this.pace) afterPaint(() => this.cards.glideAt(this.pace));
    this.piles.draw(this.scene, this.layout);
    this.highlight();
  }

  highlight() {
    for (const pile of PILES) {
      flags(this.piles.controls[pile], pileMarks(pile, this));
      this.cards.elementsAt({ pile, count: Infinity }).forEach((card, index, all) => {
        flags(card, cardMarks({ pile, count: all.length - index }, this));
      });
    }
  }

  /** @param {string} pile */
  isCrowded(pile) {
    return isColumn(pile) && spread(this.layout, pile, this.scene.view).crowded;
  }

  /** @param {string} pile */
  magnify(pile) {
    const movable = this.scene.options
      .filter(({ from }) => from === pile)
      .map(({ count }) => count);
    this.loupe.open(pile, faceUp(this.scene.view, pile), this.layout, movable);
  }

  /**
   * Speaks to a screen reader. A new node each time, so that the same words are read again.
   * @param {string} words
   */
  say(words) {
    this.#voice.replaceChildren();
    if (words) part(this.#voice, "").textContent = words;
  }

  /**
   * Shows a move until the cards change.
   * @param {Option | null} option
   */
  hint(option) {
    if (!option && !this.hinted) return;
    this.hinted = option;
    this.#renumber();
    this.highlight();
    this.#play(option ? rehearse(this, option) : []);
  }

  celebrate() {
    flag(this.root, "won", true);
    this.#play(spinWheel(this));
  }

  focus() {
    this.keyboard?.focus();
  }

  destroy() {
    this.#life.abort();
    this.#play([]);
    this.root.remove();
  }

  /**
   * On a board that is only watched, a click still magnifies a crowded column.
   * @param {string | undefined} pile
   */
  #peek(pile) {
    if (pile && pile !== this.loupe.pile && this.isCrowded(pile)) this.magnify(pile);
    else this.loupe.close();
  }

  /** @param {Animation[]} effect Replaces the one under way. */
  #play(effect) {
    for (const animation of this.#effect) animation.cancel();
    this.#effect = effect;
  }
}
