/** What the table may tell a player. Each answer rests on the view alone, and none is a guess. */

import { ACE, buildsOn, colourOf, DECK_SIZE, KING, rankOf, SUITS, UNKNOWN } from "./cards.js";
import { indexOf, pilesOf } from "./moves.js";
import { meets, needsOf } from "./profiles.js";
import { cardsHome, legalMoves, predict, withLegal } from "./view.js";

/** @import {View} from "./view.js" */

/** The most positions that a search looks at, so that it never holds up the table. */
const FINISH_BUDGET = 700;
const DEAD_END_BUDGET = 300;

/**
 * The Ace that `move` would carry off although an empty foundation cannot start without it.
 * @param {View} view
 * @param {string} rules
 * @param {string} move
 * @returns {string | null}
 */
export function losesLastAce(view, rules, move) {
  const { from, to } = pilesOf(move);
  if (to !== "s" || !view.legal.includes(move)) return null;
  const [ace] = view.columns[indexOf(from)].up.slice(-1);
  const waiting = needsOf(view.foundations, rules).filter((need) => meets(ace, need));
  /** @param {string} card */
  const serves = (card) => meets(card, waiting[0] ?? null);
  const inDeck = [...SUITS.repeat(2)].filter((suit) => serves(`A${suit}`)).length;
  const gone = [...view.foundations, ...view.sequences].flat().filter(serves).length;
  return waiting.length > 0 && inDeck - gone - 1 < waiting.length ? ace : null;
}

/** Whether the game is unfinished and no move at all is legal. @param {View} view @param {string} rules */
export function isStuck(view, rules) {
  return isSettled(view) && legalMoves(view, rules).length === 0;
}

/**
 * Whether it is proved that no series of moves can turn a card or send one home.
 * @param {View} view
 * @param {string} rules
 */
export function isDeadEnd(view, rules) {
  if (!isSettled(view)) return false;
  const reached = new Map([[positionKey(view), withLegal(view, rules)]]);
  for (const current of reached.values()) {
    for (const move of current.legal) {
      const { view: next, step } = predict(current, move, rules);
      if (step.turned || !move.includes("-t") || reached.size > DEAD_END_BUDGET) return false;
      const key = positionKey(next);
      if (!reached.has(key)) reached.set(key, next);
    }
  }
  return true;
}

/**
 * Moves that win from here, once every card is face up; null if a short search finds none.
 * @param {View} view
 * @param {string} rules
 * @returns {string[] | null}
 */
export function findFinish(view, rules) {
  if (!isSettled(view) || view.columns.some(({ down }) => down > 0)) return null;
  const seen = new Set([positionKey(view)]);
  /** The most promising position is last. @type {{view: View, line: string[], cost: number}[]} */
  const open = [{ view, line: [], cost: 0 }];
  for (let node = open.pop(); node && seen.size < FINISH_BUDGET; node = open.pop()) {
    for (const move of node.view.legal) {
      if (losesLastAce(node.view, rules, move)) continue;
      const next = predict(node.view, move, rules).view;
      const line = [...node.line, move];
      if (cardsHome(next) === DECK_SIZE) return line;
      const key = positionKey(next);
      if (seen.has(key)) continue;
      seen.add(key);
      const cost = workLeft(next) + line.length;
      const place = open.findLastIndex((other) => other.cost >= cost) + 1;
      open.splice(place, 0, { view: next, line, cost });
    }
  }
  return null;
}

/** A rough count: cards still out, and more for each that lies out of order. @param {View} view */
function workLeft({ columns }) {
  let work = 0;
  for (const { up } of columns) {
    up.forEach((card, index) => {
      work += 2;
      if (index === 0) work += rankOf(card) === KING ? 0 : 4;
      else if (!buildsOn(card, up[index - 1]))
        work += rankOf(card) < rankOf(up[index - 1]) ? 6 : 10;
    });
  }
  return work;
}

/** The stock is out, every turned card is known, and the game is not won. @param {View} view */
const isSettled = (view) =>
  view.stock === 0 &&
  cardsHome(view) < DECK_SIZE &&
  view.columns.every(({ up }) => !up.includes(UNKNOWN));

/** Equal for views that play alike: column order does not matter, nor suit but an Ace's. @param {View} view */
export function positionKey({ columns, foundations }) {
  /** @param {string} card */
  const kind = (card) => (rankOf(card) === ACE ? card : card[0] + colourOf(card)[0]);
  const piles = columns.map(({ down, up }) => `${down}:${up.map(kind).join("")}`);
  return `${piles.sort()} ${foundations.map((pile) => pile.length)}`;
}
