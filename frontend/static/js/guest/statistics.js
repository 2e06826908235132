/** A guest's results, kept apart from the saved game so that damage to one spares the other. */

import { isAmount, Slot } from "../site/slot.js";
import { sourceOf } from "./save.js";

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string} deal
 * @property {string} rules
 * @property {boolean} won
 * @property {boolean} aided
 * @property {boolean} [imported] it began with the moves of a record, and is in no total
 * @property {boolean} [fromPosition] it began with those of a reviewed game, and is in none either
 * @property {boolean} [cleared] it is remembered only so that it is not counted again
 * @property {number} cardsHome
 * @property {number} moves
 * @property {number} seconds
 *
 * @typedef {typeof NO_TOTALS} Totals
 * @typedef {{totals: Totals, recent: Result[]}} Statistics newest result first
 */

export const STATISTICS_KEY = "rouge-noir.guest.statistics";
const VERSION = 1;
const RECENT = 10;
/** `fastest` and `fewestMoves` are of unaided wins, and 0 until there is one. */
const NO_TOTALS = {
  played: 0,
  won: 0,
  wonUnaided: 0,
  cardsHome: 0,
  mostCardsHome: 0,
  streak: 0,
  bestStreak: 0,
  fastest: 0,
  fewestMoves: 0,
};

/** @param {any} data @returns {Statistics | null} */
function decode({ totals, recent }) {
  /** @param {Result} result */
  const isResult = ({ id, deal, rules, cardsHome, moves, seconds }) =>
    [id, deal, rules].every((text) => typeof text === "string") &&
    [cardsHome, moves, seconds].every(isAmount);
  const isSound = Object.keys(NO_TOTALS).every((name) => isAmount(totals[name]));
  return isSound && recent.every(isResult) ? { totals, recent } : null;
}

export function readStatistics() {
  const slot = new Slot(STATISTICS_KEY, VERSION, decode);
  const { value, problem } = slot.read();
  return { slot, problem, statistics: value ?? { totals: NO_TOTALS, recent: [] } };
}

/** The latest game stays known, so that a tab which still shows it cannot count it again. */
export function clearStatistics() {
  const { slot, statistics } = readStatistics();
  const recent = statistics.recent.slice(0, 1).map((result) => ({ ...result, cleared: true }));
  slot.write({ totals: NO_TOTALS, recent });
}

/** While the totals are empty, a game that would be in them was cleared, and is not listed. @param {Statistics} statistics */
export function latestGames({ totals, recent }) {
  return recent.filter(
    ({ cleared, imported, fromPosition }) =>
      !cleared && (totals.played > 0 || imported || fromPosition),
  );
}

/**
 * Counts a game once, however many tabs report it.
 * @param {import("./save.js").Save} save
 * @param {number} cardsHome
 * @returns {import("../site/slot.js").Problem | null}
 */
export function recordResult(save, cardsHome) {
  const { id, deal, rules, status, aids, made, seconds } = save;
  const { slot, problem, statistics } = readStatistics();
  if (statistics.recent.some((result) => result.id === id)) return null;
  const source = sourceOf(save);
  // A past daily's winning line is public, so the server too counts no win of it as unaided.
  const [won, aided] = [status === "won", source !== "here" || aids.length > 0 || !!save.deck];
  const began = { imported: source === "record", fromPosition: source === "position" };
  const result = { id, deal, rules, won, aided, ...began, cardsHome, moves: made, seconds };
  const totals = source === "here" ? withResult(statistics.totals, result) : statistics.totals;
  const recent = [result, ...latestGames(statistics)].slice(0, RECENT);
  return slot.write({ totals, recent }) ?? problem;
}

/** @param {Totals} totals @param {Result} result @returns {Totals} */
function withResult(totals, { won, aided, cardsHome, moves, seconds }) {
  const unaided = won && !aided;
  const streak = won ? totals.streak + 1 : 0;
  /** @param {number} best @param {number} value */
  const least = (best, value) =>
    unaided && (totals.wonUnaided === 0 || value < best) ? value : best;
  return {
    played: totals.played + 1,
    won: totals.won + Number(won),
    wonUnaided: totals.wonUnaided + Number(unaided),
    cardsHome: totals.cardsHome + cardsHome,
    mostCardsHome: Math.max(totals.mostCardsHome, cardsHome),
    streak,
    bestStreak: Math.max(totals.bestStreak, streak),
    fastest: least(totals.fastest, seconds),
    fewestMoves: least(totals.fewestMoves, moves),
  };
}
