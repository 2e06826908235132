/** The shipped puzzles, from the file that tools/bundle_puzzles.py writes. */

import { STANDARD } from "../rules/profiles.js";
import { withLegal } from "../rules/view.js";
import { ApiError } from "../site/api.js";

/**
 * @typedef {[id: string, goal: import("./goals.js").Goal, length: number, difficulty: number,
 *   stock: number, down: string, up: string, foundations: string, sequences: string,
 *   beneath: string]} Row
 * @typedef {{puzzle: import("./goals.js").Puzzle, beneath: string[]}} Entry
 */

/** @returns {Promise<Row[]>} */
export function loadBundle() {
  return fetch(new URL("../../js/puzzles/puzzles.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => {
      throw new ApiError(0);
    });
}

/** @param {Row} row @returns {Entry} */
export function entryFrom([id, goal, length, , stock, down, up, foundations, sequences, beneath]) {
  const layout = {
    columns: pilesIn(up).map((cards, index) => ({ down: Number(down[index]), up: cards })),
    stock,
    foundations: pilesIn(foundations),
    sequences: sequences ? pilesIn(sequences) : [],
  };
  const view = withLegal(layout, STANDARD);
  return {
    puzzle: { id, goal, length, rules: STANDARD, view, rated: false, my_game: null },
    beneath: beneath.split(" "),
  };
}

/** @param {string} text */
const pilesIn = (text) => text.split(" ").map((pile) => [...(pile.match(/../g) ?? [])]);
