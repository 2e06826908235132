/** Positions drawn as text, for the lesson, the guide and tests. */

import { STANDARD } from "./profiles.js";
import { withLegal } from "./view.js";

/** @param {string} text */
const cardsIn = (text) => text.split(" ").filter(Boolean);

/**
 * Each pile lists its bottom card first. In a column, `|` follows the face-down cards.
 * @param {{columns: string[], stock?: string, foundations?: string[], sequences?: string[], rules?: string}} layout
 * @returns {import("./position.js").Position}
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
