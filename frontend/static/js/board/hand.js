/** What the player holds, and what each tap or key does with it. No DOM. */

import { gettext, ngettext } from "../words/i18n.js";
import { faceUp, isColumn, pileName, runName } from "./names.js";

/** @import {Attempt, Option, Scene, Spot} from "./types.js" */

/**
 * The option that one tap on a card plays.
 * @param {Option[]} options
 * @param {Spot} spot
 */
export function oneTapOption(options, { pile, count }) {
  return options.find((option) => option.obvious && option.from === pile && option.count === count);
}

export class Hand {
  /** @type {Spot | null} Cards that were picked up, or (with a count of 0) a target chosen first. */
  held = null;
  /** A dragged run goes only where all of it fits; a tapped one gives the part that fits. */
  dragging = false;
  #table;

  /**
   * @param {object} table
   * @param {() => Scene} table.scene
   * @param {(attempt: Attempt) => void} table.attempt
   * @param {(words: string) => void} table.changed Called with what to announce, if anything.
   * @param {(reason: string) => void} table.refuse
   * @param {(option: Option, report: () => void) => void} [table.setOff] Starts a move's cards on
   *   their way, and then calls `report`.
   */
  constructor(table) {
    this.#table = table;
  }

  /** The moves that the next tap could complete. */
  get options() {
    const { held } = this;
    if (!held) return [];
    return this.#table.scene().options.filter(({ from, to, count }) => {
      if (!held.count) return to === held.pile;
      return from === held.pile && (!this.dragging || count === held.count);
    });
  }

  /**
   * @param {Spot} spot
   * @param {boolean} [oneTap] Whether a card with an obvious move plays it.
   * @returns {boolean} Whether it made a move.
   */
  tap(spot, oneTap = false) {
    const { held } = this;
    const { pile } = spot;
    if (pile === "stock") return this.send({ pile, count: 0 }, null);
    if (held?.pile === pile) {
      if (spot.count && spot.count !== held.count) this.pickUp(spot);
      else this.putDown();
      return false;
    }
    if (held?.count) return this.send(held, pile);
    if (held && faceUp(this.#table.scene().view, pile).length) {
      return this.send({ pile, count: spot.count || 1 }, held.pile);
    }
    const option = oneTap ? oneTapOption(this.#table.scene().options, spot) : undefined;
    if (option) return this.send(spot, option.to);
    this.pickUp(spot);
    return false;
  }

  /**
   * Sends a card to a foundation, alone if it can go alone, or else with its whole run.
   * @param {Spot} spot
   */
  sendHome({ pile, count }) {
    const { options } = this.#table.scene();
    const [option] = options
      .filter((each) => each.from === pile && !isColumn(each.to ?? "") && each.count >= count)
      .sort((one, other) => one.count - other.count);
    if (option) return void this.send({ pile, count: option.count }, option.to);
    this.putDown();
    if (options.length) this.#table.refuse(gettext("No foundation takes this card."));
  }

  /**
   * Holds cards. Given a whole column it holds the most that can move; given a foundation or an
   * empty column it waits for the card to put there.
   * @param {Spot} spot
   * @param {boolean} [dragging]
   */
  pickUp({ pile, count }, dragging = false) {
    const { view, options } = this.#table.scene();
    const cards = faceUp(view, pile);
    const movable = options.filter(({ from }) => from === pile).map((option) => option.count);
    this.held = { pile, count: cards.length ? count || Math.max(1, ...movable) : 0 };
    this.dragging = dragging;
    this.#table.changed(dragging ? "" : this.#describe(this.held));
  }

  putDown() {
    if (!this.held) return;
    const words = this.dragging ? "" : gettext("Selection cleared.");
    this.held = null;
    this.dragging = false;
    this.#table.changed(words);
  }

  /**
   * Completes a gesture, legal or not.
   * @param {Spot} spot
   * @param {string | null} to
   * @returns {boolean} Whether it was legal.
   */
  send({ pile: from, count }, to) {
    const exact = this.dragging;
    const option = this.#table
      .scene()
      .options.find(
        (each) => each.from === from && each.to === to && (!exact || each.count === count),
      );
    this.held = null;
    this.dragging = false;
    const report = () => {
      this.#table.changed("");
      this.#table.attempt({ from, count: option?.count ?? count, to, option: option ?? null });
    };
    if (option && !exact && this.#table.setOff) this.#table.setOff(option, report);
    else report();
    return Boolean(option);
  }

  /** @param {Spot} held */
  #describe({ pile, count }) {
    const { view } = this.#table.scene();
    const choices = this.options.map((option) => {
      let place = pileName(count ? (option.to ?? "") : option.from).toLowerCase();
      if (count && option.count !== count) {
        place = ngettext(
          "%(place)s with %(count)s card",
          "%(place)s with %(count)s cards",
          option.count,
          { place },
        );
      }
      return option.final ? gettext("%(place)s (cannot be undone)", { place }) : place;
    });
    const list = choices.join(", ");
    if (!count) {
      const values = { pile: pileName(pile), list };
      return list
        ? gettext("%(pile)s selected. Can take from %(list)s.", values)
        : gettext("%(pile)s selected. Nothing fits here yet.", values);
    }
    const cards = runName(faceUp(view, pile).slice(-count));
    return list
      ? gettext("%(cards)s selected. Can go to %(list)s.", { cards, list })
      : gettext("%(cards)s selected. No move from this column.", { cards });
  }
}
