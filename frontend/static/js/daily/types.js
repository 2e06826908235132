/**
 * As games/daily/schemas.py describes them.
 *
 * @typedef {object} Entry
 * @property {number} rank
 * @property {string} player
 * @property {import("../contests/standings-table.js").PlayerKind} kind
 * @property {number} cards_home
 * @property {number | null} moves
 * @property {number | null} seconds
 * @property {number} points
 * @property {number} days
 * @property {number} wins
 * @property {string | null} game
 *
 * @typedef {object} Leaderboard
 * @property {string} period
 * @property {"day" | "week" | "month" | "all"} kind
 * @property {"people" | "programs" | "all"} players
 * @property {string} title
 * @property {boolean} sealed
 * @property {number} total
 * @property {number} average
 * @property {number} offset
 * @property {Entry[]} entries
 * @property {(Entry & {percentile: number, place: import("../results/result.js").Place}) | null} me
 * @property {import("../results/result.js").Place | null} [would_place] Of a guest's result.
 * @property {{low: number, high: number, players: number}[]} histogram
 *
 * @typedef {object} Result
 * @property {string} day
 * @property {boolean} struck
 * @property {boolean} held
 * @property {boolean} second_look
 * @property {boolean} won
 * @property {number} cards_home
 * @property {number} moves
 * @property {number} seconds
 */

export {};
