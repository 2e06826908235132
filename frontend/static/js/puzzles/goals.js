/** What a puzzle asks for, which moves it allows and its answer, as games/solver/puzzles has it. */

import { positionKey } from "../rules/advice.js";
import { runOf, UNKNOWN } from "../rules/cards.js";
import { DEAL } from "../rules/moves.js";
import { faceDown, predict, stepOf } from "../rules/view.js";

/** @import {View} from "../rules/view.js" */

/**
 * @typedef {"turn" | "empty" | "run"} Goal
 *
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {Goal} goal
 * @property {number} length
 * @property {string} rules
 * @property {View} view
 * @property {boolean} rated
 * @property {{url: string, played_on: string} | null} my_game
 */

/** @type {Record<Goal, (view: View) => number>} */
const COUNTS = {
  turn: (view) => -faceDown(view),
  empty: ({ columns }) => columns.filter(({ up }) => up.length === 0).length,
  run: ({ sequences }) => sequences.length,
};

/** @param {Puzzle} puzzle @param {View} view */
const isMet = ({ goal, view: start }, view) => COUNTS[goal](view) > COUNTS[goal](start);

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

/**
 * Finds the answer, so that the file of puzzles need not hold it.
 * A line that meets the goal within the puzzle's length; empty if there is none.
 * @param {Puzzle} puzzle
 */
export function answerTo(puzzle) {
  const seen = new Set([positionKey(puzzle.view)]);
  let level = [{ view: puzzle.view, line: /** @type {string[]} */ ([]) }];
  for (let left = puzzle.length - 1; left >= 0; left -= 1) {
    const reached = [];
    for (const { view, line } of level) {
      for (const move of allowedMoves(puzzle, view)) {
        const next = predict(view, move, puzzle.rules).view;
        if (isMet(puzzle, next)) return [...line, move];
        if (fewestMoves(puzzle.goal, next) > left) continue;
        const key = positionKey(next);
        if (!seen.has(key)) reached.push({ view: next, line: [...line, move] });
        seen.add(key);
      }
    }
    level = reached;
  }
  return [];
}

/** This never counts too many, as a move takes one run off a column at most. @param {string} goal @param {View} view */
function fewestMoves(goal, { columns }) {
  if (goal === "run") return 1;
  const suitable = columns.filter(({ down, up }) => up.length && down > 0 === (goal === "turn"));
  return Math.min(...suitable.map(({ up }) => runsIn(up)));
}

/** @param {string[]} up @returns {number} */
const runsIn = (up) => (up.length ? 1 + runsIn(up.slice(0, -runOf(up).length)) : 0);
