/** What the player holds, what each tap or key does with it, and what lights up. */

import { gettext, ngettext } from "../words/i18n.js";
import { giveHeadStart } from "./effects.js";
import { COLUMNS, faceUp, isColumn, pileName, runName } from "./names.js";

/** @import {Board, Option, Scene, Spot} from "./board.js" */

/**
 * The option that one tap on a card plays.
 * @param {Option[]} options
 * @param {Spot} spot
 */
function oneTapOption(options, { pile, count }) {
  return options.find((option) => option.obvious && option.from === pile && option.count === count);
}

export class Hand {
  /** @type {Spot | null} Cards that were picked up, or (with a count of 0) a target chosen first. */
  held = null;
  /** A dragged run goes only where all of it fits; a tapped one gives the part that fits. */
  dragging = false;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** The moves that the next tap could complete. */
  get options() {
    const { held } = this;
    if (!held) return [];
    return this.#board.scene.options.filter(({ from, to, count }) => {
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
    if (held && faceUp(this.#board.scene.view, pile).length) {
      return this.send({ pile, count: spot.count || 1 }, held.pile);
    }
    const option = oneTap ? oneTapOption(this.#board.scene.options, spot) : undefined;
    if (option) return this.send(spot, option.to);
    this.pickUp(spot);
    return false;
  }

  /**
   * Sends a card to a foundation, alone if it can go alone, or else with its whole run.
   * @param {Spot} spot
   */
  sendHome({ pile, count }) {
    const { options } = this.#board.scene;
    const [option] = options
      .filter((each) => each.from === pile && !isColumn(each.to ?? "") && each.count >= count)
      .sort((one, other) => one.count - other.count);
    if (option) return void this.send({ pile, count: option.count }, option.to);
    this.putDown();
    if (options.length) this.#board.refuse(gettext("No foundation takes this card."));
  }

  /**
   * Holds cards. Given a whole column it holds the most that can move; given a foundation or an
   * empty column it waits for the card to put there.
   * @param {Spot} spot
   * @param {boolean} [dragging]
   */
  pickUp({ pile, count }, dragging = false) {
    const { view, options } = this.#board.scene;
    const cards = faceUp(view, pile);
    const movable = options.filter(({ from }) => from === pile).map((option) => option.count);
    this.held = { pile, count: cards.length ? count || Math.max(1, ...movable) : 0 };
    this.dragging = dragging;
    this.#changed(dragging ? "" : this.#describe(this.held));
  }

  putDown() {
    if (!this.held) return;
    const words = this.dragging ? "" : gettext("Selection cleared.");
    this.held = null;
    this.dragging = false;
    this.#changed(words);
  }

  /**
   * Completes a gesture, legal or not.
   * @param {Spot} spot
   * @param {string | null} to
   * @returns {boolean} Whether it was legal.
   */
  send({ pile: from, count }, to) {
    const exact = this.dragging;
    const option = this.#board.scene.options.find(
      (each) => each.from === from && each.to === to && (!exact || each.count === count),
    );
    this.held = null;
    this.dragging = false;
    const report = () => {
      this.#changed("");
      this.#board.onAttempt({ from, count: option?.count ?? count, to, option: option ?? null });
    };
    if (option && !exact) giveHeadStart(this.#board, option, report);
    else report();
    return Boolean(option);
  }

  /** @param {string} words What to announce, if anything. */
  #changed(words) {
    this.#board.loupe.close();
    this.#board.say(words);
    this.#board.highlight();
  }

  /** @param {Spot} held */
  #describe({ pile, count }) {
    const { view } = this.#board.scene;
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

/**
 * The marks of one card, as data attributes.
 * @param {Spot} spot The card, as the head of `count` cards.
 * @param {Board} board
 */
export function cardMarks(spot, { scene, hand, hinted, settings }) {
  const { pile, count } = spot;
  const { held } = hand;
  /** @type {(option: Option) => boolean} */
  const carries = (option) => option.from === pile && option.count >= count;
  const offered = held && !held.count ? hand.options.find(carries) : undefined;
  const tap = settings.oneTap ? oneTapOption(scene.options, spot) : undefined;
  const showing = isColumn(pile) && count <= faceUp(scene.view, pile).length;
  const ahead = held ? offered : tap;
  return {
    held: held?.pile === pile && count <= held.count,
    offered: Boolean(offered),
    hinted: hinted !== null && carries(hinted),
    last: count <= arrivals(scene, pile),
    dim: settings.dim && showing && scene.options.length > 0 && !scene.options.some(carries),
    oneTap: tap?.to,
    final: ahead?.count === count && ahead.final,
  };
}

/**
 * The marks of one pile, as data attributes.
 * @param {string} pile
 * @param {Board} board
 */
export function pileMarks(pile, { scene, hand, hinted, over }) {
  const { held } = hand;
  const option = held?.count ? hand.options.find(({ to }) => to === pile) : undefined;
  const deal = scene.options.find(({ from }) => from === "stock" && pile === from);
  return {
    target: option && (option.count === held?.count ? "whole" : "part"),
    final: (option ?? deal)?.final,
    over: Boolean(option) && over === pile,
    held: held?.pile === pile && !held.count,
    hinted: hinted !== null && (hinted.to ?? hinted.from) === pile,
    left: scene.last?.move.split("-")[0] === pile,
  };
}

/**
 * How many cards the last move brought to a pile.
 * @param {Scene} scene
 * @param {string} pile
 */
function arrivals({ last }, pile) {
  if (!last) return 0;
  if (last.move === "deal") return COLUMNS.slice(0, last.count).includes(pile) ? 1 : 0;
  return last.move.split("-")[1] === pile ? last.count : 0;
}
