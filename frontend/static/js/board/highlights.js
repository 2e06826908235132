/** Works out what to light up: held cards, targets, the hint, the last move. No DOM. */

import { oneTapOption } from "./hand.js";
import { COLUMNS, faceUp, isColumn } from "./names.js";

/** @import {Hand} from "./hand.js" */
/** @import {Option, Scene, Settings, Spot} from "./types.js" */

/**
 * The marks of one card, as data attributes.
 * @param {Spot} spot The card, as the head of `count` cards.
 * @param {{scene: Scene, hand: Hand, hint: Option | null, settings: Settings}} state
 */
export function cardMarks(spot, { scene, hand, hint, settings }) {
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
    hinted: hint !== null && carries(hint),
    last: count <= arrivals(scene, pile),
    dim: settings.dim && showing && scene.options.length > 0 && !scene.options.some(carries),
    oneTap: tap?.to,
    final: ahead?.count === count && ahead.final,
  };
}

/**
 * The marks of one pile, as data attributes.
 * @param {string} pile
 * @param {{scene: Scene, hand: Hand, hint: Option | null, over: string | null}} state
 */
export function pileMarks(pile, { scene, hand, hint, over }) {
  const { held } = hand;
  const option = held?.count ? hand.options.find(({ to }) => to === pile) : undefined;
  const deal = scene.options.find(({ from }) => from === "stock" && pile === from);
  return {
    target: option && (option.count === held?.count ? "whole" : "part"),
    final: (option ?? deal)?.final,
    over: Boolean(option) && over === pile,
    held: held?.pile === pile && !held.count,
    hinted: hint !== null && (hint.to ?? hint.from) === pile,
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
