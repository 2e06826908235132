/** Full positions, hidden cards included, for guest play and replays. Treat them as immutable. */

import { UNKNOWN } from "./cards.js";
import { numberedDeck } from "./deals.js";
import { DEAL } from "./moves.js";
import { COLUMNS, parseRules, STANDARD } from "./profiles.js";
import { predict, withLegal } from "./view.js";

/**
 * @typedef {object} Position
 * @property {string} rules
 * @property {import("./view.js").View} view what the player sees
 * @property {string[][]} down each column's face-down cards, bottom card first
 * @property {string[]} stock the next card to be dealt comes first
 * @property {import("./view.js").Step | null} last the step that led here
 */

/** How many columns each row of the opening deal reaches. Only the last row is face up. */
const ROWS = [7, 6, 5, 4, 3, 2, 1, 9];

/** The opening position of a numbered deal. @param {string} number */
export const deal = (number, rules = STANDARD) => fromDeck(numberedDeck(number), rules);

/** @param {string[]} deck 104 cards, drawn from the end @returns {Position} */
export function fromDeck(deck, profile = STANDARD) {
  const rules = parseRules(profile);
  const stock = [...deck].reverse();
  const piles = Array.from({ length: COLUMNS }, () => /** @type {string[]} */ ([]));
  for (const width of ROWS) {
    for (const pile of piles.slice(0, width).reverse()) pile.push(...stock.splice(0, 1));
  }
  const down = piles.map((pile) => pile.slice(0, -1));
  const columns = piles.map((pile, index) => ({ down: down[index].length, up: pile.slice(-1) }));
  const layout = { columns, stock: stock.length, foundations: [[], [], [], []], sequences: [] };
  return { rules, view: withLegal(layout, rules), down, stock, last: null };
}

/**
 * The position after `move`. Throws IllegalMove, with the reason, if it is not legal.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function play({ rules, view: before, down, stock }, move) {
  const { view, step } = predict(before, move, rules);
  view.columns.forEach((column, index) => {
    if (column.up.at(-1) !== UNKNOWN) return;
    column.up.splice(-1, 1, move === DEAL ? stock[index] : down[index][column.down]);
  });
  return {
    rules,
    view: move === DEAL || step.turned ? withLegal(view, rules) : view,
    down: down.map((cards, index) => cards.slice(0, view.columns[index].down)),
    stock: stock.slice(stock.length - view.stock),
    last: step,
  };
}

/** @param {string} text */
const cardsIn = (text) => text.split(" ").filter(Boolean);

/**
 * A position drawn as text, for the lesson and for tests.
 * Each pile lists its bottom card first. In a column, `|` follows the face-down cards.
 * @param {{columns: string[], stock?: string, foundations?: string[], sequences?: string[], rules?: string}} layout
 * @returns {Position}
 */
export function positionFrom({
  columns,
  stock = "",
  foundations = [],
  sequences = [],
  rules = STANDARD,
}) {
  const piles = Array.from({ length: 10 }, (_, index) => {
    const [up, down = ""] = (columns[index] ?? "").split("|").reverse();
    return { up: cardsIn(up), down: cardsIn(down) };
  });
  const visible = {
    columns: piles.map(({ up, down }) => ({ down: down.length, up })),
    stock: cardsIn(stock).length,
    foundations: [0, 1, 2, 3].map((index) => cardsIn(foundations[index] ?? "")),
    sequences: sequences.map(cardsIn),
  };
  const down = piles.map((pile) => pile.down);
  return { rules, view: withLegal(visible, rules), down, stock: cardsIn(stock), last: null };
}
