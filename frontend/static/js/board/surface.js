/** Everything that is drawn, kept in step with the scene, the size and the player's hand. */

import { CardLayer } from "./card-layer.js";
import { flag, part } from "./elements.js";
import { Hand } from "./hand.js";
import { giveHeadStart } from "./head-start.js";
import { cardMarks, pileMarks } from "./highlights.js";
import { layOut, spread } from "./layout.js";
import { Loupe } from "./loupe.js";
import { afterPaint } from "./motion.js";
import { COLUMNS, FOUNDATIONS, faceUp, isColumn, PILES } from "./names.js";
import { PileLayer } from "./pile-layer.js";
import { sameCards } from "./tracking.js";

/** @import {Attempt, Option, Scene, Settings} from "./types.js" */

/** @type {Scene} */
const BARE_TABLE = {
  view: {
    columns: COLUMNS.map(() => ({ down: 0, up: [] })),
    stock: 0,
    foundations: FOUNDATIONS.map(() => []),
    sequences: [],
  },
  needs: [],
  options: [],
  last: null,
};

export class Surface {
  scene = BARE_TABLE;
  /** @type {Settings} */
  settings = {
    leftHanded: false,
    stockAtBottom: false,
    speed: 1,
    dim: false,
    oneTap: true,
    shortcuts: true,
    largePrint: false,
    numbered: false,
  };
  layout = layOut(0, 0, this.settings);
  /** @type {Option | null} */
  hint = null;
  /** @type {string | null} The pile that dragged cards would land on. */
  over = null;
  onArranged = () => {};
  #keyed = false;
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  #voice;
  #undealt;

  /**
   * @param {HTMLElement} root
   * @param {boolean} interactive
   * @param {(attempt: Attempt) => void} attempt
   * @param {(reason: string) => void} [refuse] By default it is only spoken.
   */
  constructor(root, interactive, attempt, refuse = (reason) => this.say(reason)) {
    this.root = root;
    this.refuse = refuse;
    this.#undealt = interactive;
    this.piles = new PileLayer(root, interactive);
    this.cards = new CardLayer(root);
    this.loupe = new Loupe(root);
    this.#voice = part(root, "board-voice");
    if (interactive) this.#voice.setAttribute("aria-live", "polite");
    this.hand = new Hand({
      scene: () => this.scene,
      attempt,
      refuse,
      setOff: (option, report) => giveHeadStart(this, option, report),
      changed: (words) => {
        this.loupe.close();
        this.say(words);
        this.highlight();
      },
    });
  }

  /** Multiplies every duration. */
  get pace() {
    return this.#stillness.matches ? 0 : this.settings.speed;
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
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
    if (COLUMNS.some(changed)) this.hint = null;
    this.draw(before === BARE_TABLE ? 0 : this.pace);
    this.renumber();
    this.#dealOnce();
  }

  /** @param {boolean} keyed Whether the player has last used a key, and not the pointer. */
  useKeys(keyed) {
    if (keyed === this.#keyed) return;
    this.#keyed = keyed;
    flag(this.root, "keyed", keyed);
    this.renumber();
  }

  /** Columns show their numbers while keys or a hint use them. */
  get #numbered() {
    return this.settings.numbered || this.#keyed || this.hint !== null;
  }

  /** Shows or hides the numbers, and moves the columns only if they leave no room for them. */
  renumber() {
    flag(this.root, "numbered", this.#numbered);
    if (this.#layOut(this.layout).slots.t1.y !== this.layout.slots.t1.y) this.arrange();
  }

  /** @param {{width: number, height: number}} size */
  #layOut({ width, height }) {
    return layOut(width, height, { ...this.settings, numbered: this.#numbered }, this.layout);
  }

  /** Lays the table out afresh for its size and settings. */
  arrange() {
    const before = this.layout;
    this.layout = this.#layOut({ width: this.root.clientWidth, height: this.root.clientHeight });
    this.root.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.root.style.setProperty("--tray-width", `${this.layout.slots.f1.width}px`);
    flag(this.root, "numbered", this.#numbered);
    flag(this.root, "compact", this.layout.compact);
    flag(this.root, "small", this.layout.slots.f1.width < 64);
    this.loupe.close();
    this.draw(
      before.width === this.layout.width && before.cardWidth === this.layout.cardWidth
        ? this.pace
        : 0,
    );
    this.onArranged();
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
      mark(this.piles.controls[pile], pileMarks(pile, this));
      this.cards.elementsAt({ pile, count: Infinity }).forEach((card, index, all) => {
        mark(card, cardMarks({ pile, count: all.length - index }, this));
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
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | boolean | null | undefined>} marks
 */
function mark(element, marks) {
  for (const [name, value] of Object.entries(marks)) flag(element, name, value);
}
