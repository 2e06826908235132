/** What a puzzle asks for, and which moves it allows, as games/solver/puzzles has it. Pure. */

import { UNKNOWN } from "../rules/cards.js";
import { stepOf } from "../rules/legality.js";
import { DEAL } from "../rules/moves.js";
import { predict } from "../rules/view.js";

/** @typedef {import("./types.js").Puzzle} Puzzle */
/** @typedef {import("./types.js").View} View */

/** @type {Record<import("./types.js").Goal, (view: View) => number>} */
const COUNTS = {
  turn: ({ columns }) => -columns.reduce((total, { down }) => total + down, 0),
  empty: ({ columns }) => columns.filter(({ up }) => up.length === 0).length,
  run: ({ sequences }) => sequences.length,
};

/** @param {Puzzle} puzzle @param {View} view */
export const isMet = ({ goal, view: start }, view) => COUNTS[goal](view) > COUNTS[goal](start);

/** @param {Puzzle} puzzle @param {View} view */
export function allowedMoves({ goal, rules }, view) {
  return view.legal.filter(
    (move) => move !== DEAL && (goal === "turn" || !stepOf(view, move, rules).turned),
  );
}

/**
 * Where a line leads. Throws IllegalMove.
 * @param {Puzzle} puzzle
 * @param {string[]} moves
 * @param {string[]} [beneath] Names a card that is turned.
 * @returns {{view: View, step: import("../rules/view.js").Step | null}}
 */
export function after(puzzle, moves, beneath = []) {
  /** @type {ReturnType<typeof after>} */
  let now = { view: puzzle.view, step: null };
  for (const move of moves) now = predict(now.view, move, puzzle.rules);
  for (const [index, { up }] of now.view.columns.entries()) {
    if (up[0] === UNKNOWN && beneath[index]) up[0] = beneath[index];
  }
  return now;
}

/** Solved, failed, or null while it goes on. @param {Puzzle} puzzle @param {string[]} moves */
export function verdictOn(puzzle, moves) {
  const { view } = after(puzzle, moves);
  if (isMet(puzzle, view)) return true;
  return moves.length < puzzle.length && allowedMoves(puzzle, view).length > 0 ? null : false;
}

/** @param {string[]} line @param {string[]} start */
export const beginsWith = (line, start) => start.every((move, index) => line[index] === move);
