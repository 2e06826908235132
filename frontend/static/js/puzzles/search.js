/** Finds a puzzle's answer, so that the file of puzzles need not hold it. Pure. */

import { ACE, colourOf, rankOf, runOf } from "../rules/cards.js";
import { predict } from "../rules/view.js";
import { allowedMoves, isMet } from "./goals.js";

/** @typedef {import("./types.js").View} View */

/**
 * A line that meets the goal within the puzzle's length; empty if there is none.
 * @param {import("./types.js").Puzzle} puzzle
 */
export function answerTo(puzzle) {
  const seen = new Set([keyOf(puzzle.view)]);
  let level = [{ view: puzzle.view, line: /** @type {string[]} */ ([]) }];
  for (let left = puzzle.length - 1; left >= 0; left -= 1) {
    const reached = [];
    for (const { view, line } of level) {
      for (const move of allowedMoves(puzzle, view)) {
        const next = predict(view, move, puzzle.rules).view;
        if (isMet(puzzle, next)) return [...line, move];
        if (fewestMoves(puzzle.goal, next) > left) continue;
        const key = keyOf(next);
        if (!seen.has(key)) reached.push({ view: next, line: [...line, move] });
        seen.add(key);
      }
    }
    level = reached;
  }
  return [];
}

/** Never too many: a move takes one run off a column at most. @param {string} goal @param {View} view */
function fewestMoves(goal, { columns }) {
  if (goal === "run") return 1;
  const suitable = columns.filter(({ down, up }) => up.length && down > 0 === (goal === "turn"));
  return Math.min(...suitable.map(({ up }) => runsIn(up)));
}

/** @param {string[]} up @returns {number} */
const runsIn = (up) => (up.length ? 1 + runsIn(up.slice(0, -runOf(up).length)) : 0);

/** The same for positions that differ only in the order of columns, or in suits. @param {View} view */
function keyOf({ columns }) {
  /** @param {string} card */
  const plain = (card) => (rankOf(card) === ACE ? card : card[0] + colourOf(card)[0]);
  return columns
    .map(({ down, up }) => down + up.map(plain).join(""))
    .sort()
    .join();
}
