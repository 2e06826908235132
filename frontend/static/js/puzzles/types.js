/**
 * @typedef {import("../rules/view.js").View} View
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
 *
 * @typedef {object} Result
 * @property {boolean} solved
 * @property {string[]} [answer] Left out where the browser must search for it.
 * @property {string[]} beneath The card that each column would show.
 * @property {number | null} rating The puzzle's.
 * @property {number | null} gain
 *
 * @typedef {{rating?: number, provisional?: boolean, tried: number, solved: number}} PlayerRecord
 *
 * @typedef {object} Attempt A first try, as the API describes it.
 * @property {Puzzle} puzzle
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {PlayerRecord | null} player
 * @property {{giveUp: boolean}} [unsent] Set in this browser, if the server lacks some of it.
 *
 * @typedef {object} Referee Keeps the first tries: the server does, or this browser.
 * @property {() => Promise<Attempt>} next
 * @property {(id: string) => Promise<Attempt>} open
 * @property {(puzzle: Puzzle, moves: string[], giveUp: boolean) => Promise<Attempt>} play Takes
 *   the whole line so far. If another tab has gone another way, it answers with that.
 */

export {};
