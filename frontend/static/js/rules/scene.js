/** What the board needs to be told, since it knows no rules. */

import { DECK_SIZE, runOf, UNKNOWN } from "./cards.js";
import { DEAL, indexOf, parseMove, pilesOf } from "./moves.js";
import { needsOf } from "./profiles.js";
import { BadNotation, IllegalMove, worded } from "./reasons.js";
import { cardsHome, stepOf, whyNotOnto } from "./view.js";

/** @import {View} from "./view.js" */

/**
 * @typedef {{from: string, count: number, to: string | null}} Gesture
 *
 * @typedef {object} Verdict
 * @property {string} move
 * @property {boolean} final It cannot be undone.
 * @property {boolean} obvious One tap on its card plays it.
 * @typedef {Gesture & Verdict} Option One legal move.
 *
 * @typedef {object} Scene
 * @property {View} view
 * @property {(import("./profiles.js").Need | null)[]} needs
 * @property {Option[]} options
 * @property {{move: string, count: number} | null} last
 */

/**
 * @param {View} view
 * @param {string} rules
 * @param {{last?: Scene["last"], ranked?: boolean}} [context]
 * @returns {Scene}
 */
export function sceneOf(view, rules, { last = null, ranked = false } = {}) {
  const away = DECK_SIZE - cardsHome(view);
  const options = view.legal.map((move) => {
    const { count, turned } = stepOf(view, move, rules);
    const { from, to } = pilesOf(move);
    const wins = count === away && to?.[0] !== "t";
    const final = ranked && (turned || move === DEAL || wins);
    return { move, from, count, to, final, obvious: false };
  });
  for (const option of options) option.obvious = isObvious(view, option, options);
  return { view, needs: needsOf(view.foundations, rules), options, last };
}

/**
 * A tap never chooses for the player, and never makes a move that cannot be undone.
 * @param {View} view
 * @param {Option} option
 * @param {Option[]} options
 */
function isObvious({ columns }, option, options) {
  /** @param {Option} other */
  const toEmpty = ({ to }) => to?.[0] === "t" && columns[indexOf(to)].up.length === 0;
  const { from, count, to, final } = option;
  if (final || to?.[0] !== "t") return false;
  // The first half of a double tap, which sends a whole run home, must not break that run.
  if (options.some((other) => other.from === from && other.to === "s")) return false;
  const source = columns[indexOf(from)];
  if (toEmpty(option) && source.down === 0 && source.up.length === count) return false;
  const choices = options.filter((other) => other.from === from && other.count === count);
  // Empty columns are all alike, so choosing between them is no choice.
  return choices[0] === option && (choices.length === 1 || choices.every(toEmpty));
}

/**
 * Why a gesture or a typed move is refused, in a player's words; null if it is legal.
 * @param {View} view
 * @param {string} rules
 * @param {Gesture | string} attempt
 * @returns {string | null}
 */
export function whyNot(view, rules, attempt) {
  try {
    if (typeof attempt !== "string") return whyNotGesture(view, rules, attempt);
    stepOf(view, parseMove(attempt), rules);
    return null;
  } catch (error) {
    if (error instanceof IllegalMove || error instanceof BadNotation) return error.message;
    throw error;
  }
}

/** @param {View} view @param {string} rules @param {Gesture} gesture */
function whyNotGesture(view, rules, { from, count, to }) {
  if (from === "stock") return whyNot(view, rules, DEAL);
  if (from[0] !== "t") return worded({ code: "stays_home" });
  const { down, up } = view.columns[indexOf(from)];
  if (count > up.length && down > 0) return worded({ code: "face_down" });
  const [head] = up.slice(-count);
  const run = runOf(up);
  if (run.length > 0 && count > run.length && head !== UNKNOWN) {
    return worded({ code: "covered", card: head });
  }
  if (to === "stock") return worded({ code: "not_to_stock" });
  if (run.length === 0) return whyNot(view, rules, `${from}-s`);
  if (to === null) {
    const canMove = sceneOf(view, rules).options.some((o) => o.from === from && o.count === count);
    return canMove ? null : worded({ code: "nowhere_to_go", card: head });
  }
  if (to[0] === "f" && count > 1) return worded({ code: "one_at_a_time" });
  // The player holds this very card, so speak of it and not of the rest of its run.
  if (to[0] === "t" && to !== from) {
    const option = view.legal.includes(`${from}-${to}`) && stepOf(view, `${from}-${to}`, rules);
    if (option && option.count === count) return null;
    return worded(whyNotOnto(view.columns[indexOf(to)].up.at(-1), [head]));
  }
  if (to === "s" && count < run.length && view.legal.includes(`${from}-s`)) {
    return worded({ code: "whole_run" });
  }
  return whyNot(view, rules, `${from}-${to}`);
}
