/** A guest's saved game: a deal and its moves. docs/guests.md describes the format. */

import { parseDealNumber, randomDealNumber } from "../rules/deals.js";
import { parseMove } from "../rules/moves.js";
import { deal, play } from "../rules/position.js";
import { parseRules, STANDARD } from "../rules/profiles.js";
import { isAmount, Slot } from "./slot.js";

/**
 * @typedef {"undo" | "hint" | "solver"} Aid
 * @typedef {object} Save
 * @property {string} id
 * @property {string} deal
 * @property {string} rules
 * @property {"playing" | "won" | "resigned" | "imported"} status
 * @property {string[]} moves from the start to here; undone ones are gone
 * @property {number} made how many moves were made, undone ones included
 * @property {number} seconds
 * @property {Aid[]} aids
 */

export const SAVE_KEY = "rouge-noir.guest.game";
const VERSION = 1;
const STATUSES = ["playing", "won", "resigned", "imported"];
const AIDS = ["undo", "hint", "solver"];

export const saveSlot = () => new Slot(SAVE_KEY, VERSION, decode);

/** @param {{deal?: string | null, rules?: string | null}} [choice] @returns {Save} */
export function newSave({ deal, rules } = {}) {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return {
    id: Array.from(words, (word) => word.toString(36)).join(""),
    deal: deal ? parseDealNumber(deal) : randomDealNumber(),
    rules: parseRules(rules || STANDARD),
    status: "playing",
    moves: [],
    made: 0,
    seconds: 0,
    aids: [],
  };
}

/** Whether the player has begun this game and not ended it. @param {Save} save */
export const isUnderWay = ({ status, made }) => status === "playing" && made > 0;

/** Each position from the start, as far as the saved moves are legal. @param {Save} save */
export function positionsOf({ deal: number, rules, moves }) {
  const positions = [deal(number, rules)];
  try {
    for (const move of moves)
      positions.push(play(positions[positions.length - 1], parseMove(move)));
  } catch {
    // The caller sees fewer positions than moves, and keeps the part that is sound.
  }
  return positions;
}

/** @param {any} data @returns {Save | null} */
function decode({ id, deal, rules, status, moves, made, seconds, aids }) {
  const isSound =
    typeof id === "string" &&
    deal === parseDealNumber(deal) &&
    rules === parseRules(rules) &&
    STATUSES.includes(status) &&
    Array.isArray(moves) &&
    [made, seconds].every(isAmount) &&
    aids.every((/** @type {string} */ aid) => AIDS.includes(aid));
  return isSound ? { id, deal, rules, status, moves, made, seconds, aids } : null;
}
