/** The board draws a scene and reports gestures. It knows neither the rules nor the network. */

import { gettext } from "../words/i18n.js";
import { rehearse, shake, spinWheel } from "./effects.js";
import { flag, part, pileOf } from "./elements.js";
import { KeyboardInput } from "./keyboard.js";
import { PointerInput } from "./pointer.js";
import { Surface } from "./surface.js";

export { KEYS } from "./keyboard.js";

/** @typedef {import("./types.js").Attempt} Attempt */
/** @typedef {import("./types.js").Option} Option */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Settings} Settings */

const INSTRUCTIONS = gettext(
  "Arrow keys go from pile to pile, and up a column card by card. " +
    "Enter picks cards up and puts them down; so do the digits, for the ten columns.",
);

export class Board {
  #listening = new AbortController();
  /** @type {KeyboardInput | null} */
  #keyboard = null;
  /** @type {Animation[]} A hint or a celebration under way. */
  #effect = [];
  #root;
  #surface;
  #resizing;

  /**
   * @param {HTMLElement} host The board fills it, so it needs a height of its own.
   * @param {object} [options]
   * @param {(attempt: Attempt) => void} [options.onAttempt] Hears every completed gesture.
   * @param {(reason: string) => void} [options.onRefusal] Hears why a gesture or a key named no move.
   * @param {boolean} [options.interactive]
   * @param {string} [options.label]
   */
  constructor(
    host,
    { onAttempt = () => {}, onRefusal, interactive = true, label = gettext("Card table") } = {},
  ) {
    const root = part(host, "board");
    const surface = new Surface(root, interactive, onAttempt, onRefusal);
    const { signal } = this.#listening;
    this.#root = root;
    this.#surface = surface;
    // As an application, it gets the arrows and digits that a screen reader would otherwise keep.
    root.setAttribute("role", interactive ? "application" : "group");
    root.setAttribute("aria-label", label);
    flag(root, "interactive", interactive);
    if (interactive) {
      root.setAttribute("aria-description", INSTRUCTIONS);
      const pointer = new PointerInput(surface, signal);
      this.#keyboard = new KeyboardInput(surface, () => pointer.cancel(), signal);
      surface.onArranged = () => {
        pointer.follow();
        this.#keyboard?.refresh();
      };
    } else {
      root.addEventListener("click", ({ target }) => this.#peek(pileOf(target)), { signal });
    }
    root.addEventListener("pointerdown", () => this.#play([]), { signal });
    this.#resizing = new ResizeObserver(() => {
      const { width, height } = surface.layout;
      if (width !== root.clientWidth || height !== root.clientHeight) surface.arrange();
    });
    this.#resizing.observe(root);
    surface.arrange();
  }

  /** @param {Scene} scene */
  show(scene) {
    const surface = this.#surface;
    if (JSON.stringify(scene.view.columns) !== JSON.stringify(surface.scene.view.columns)) {
      this.#play([]);
      flag(this.#root, "won", false);
    }
    surface.show(scene);
    this.#keyboard?.refresh();
  }

  /** @param {Partial<Settings>} settings Those left out keep their values. */
  configure(settings) {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    Object.assign(this.#surface.settings, Object.fromEntries(given));
    this.#surface.arrange();
  }

  /**
   * Shows a move until the cards change.
   * @param {Option | null} option
   */
  hint(option) {
    if (!option && !this.#surface.hint) return;
    this.#surface.hint = option;
    this.#surface.renumber();
    this.#surface.highlight();
    this.#play(option ? rehearse(this.#surface, option) : []);
  }

  /** @param {string} pile The pile that refused a move. */
  shake(pile) {
    shake(this.#surface, pile);
  }

  celebrate() {
    flag(this.#root, "won", true);
    this.#play(spinWheel(this.#surface));
  }

  focus() {
    this.#keyboard?.focus();
  }

  destroy() {
    this.#listening.abort();
    this.#resizing.disconnect();
    this.#play([]);
    this.#root.remove();
  }

  /**
   * On a board that is only watched, a click still magnifies a crowded column.
   * @param {string | undefined} pile
   */
  #peek(pile) {
    const surface = this.#surface;
    if (pile && pile !== surface.loupe.pile && surface.isCrowded(pile)) surface.magnify(pile);
    else surface.loupe.close();
  }

  /** @param {Animation[]} effect Replaces the one under way. */
  #play(effect) {
    for (const animation of this.#effect) animation.cancel();
    this.#effect = effect;
  }
}
