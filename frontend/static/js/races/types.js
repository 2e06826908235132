/**
 * @typedef {{points: number, gain: number, provisional: boolean}} RatingMove
 *
 * @typedef {object} Seat
 * @property {string} game
 * @property {boolean} connected
 * @property {boolean} ready
 * @property {RatingMove | null} rating
 * @property {boolean} void The quick match did not move this player's rating.
 *
 * @typedef {import("../contests/lead.js").Standing & Seat} Standing
 * @typedef {"waiting" | "countdown" | "running" | "finished"} Phase
 * @typedef {"sprint" | "full"} Format
 *
 * @typedef {object} Outline What the lobby and a race's own page both know of it.
 * @property {string} id
 * @property {string} url
 * @property {Phase} status
 * @property {string} host
 * @property {number} seats
 * @property {number} minutes
 * @property {boolean} rated
 * @property {Format} format
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {string | null} rematch_of
 * @property {string[]} awaited Whom a rematch waits for.
 *
 * @typedef {object} Details
 * @property {boolean} listed
 * @property {import("../sync/online-table.js").Terms} terms Those of each racer's game.
 * @property {string | null} can_end_at
 * @property {boolean} ends_by_itself
 * @property {"host" | "absence" | null} ended_by
 * @property {boolean} unplayed
 * @property {string[]} removed
 * @property {number} spectators
 * @property {{id: string, status: Phase, players: string[]} | null} rematch
 * @property {Standing[]} standings
 *
 * @typedef {Outline & Details & import("../contests/parts.js").Proof & import("../contests/clock.js").Times} Race
 * @typedef {Outline & {players: string[], computers: number[]}} ListedRoom
 *
 * @typedef {object} Context
 * @property {Race} race
 * @property {string | null} me
 * @property {import("../contests/clock.js").ServerClock} clock
 *
 * @typedef {object} Screen One stage of a race's page.
 * @property {(race: Race) => void} update The page calls it at once, and at each change.
 * @property {import("../contests/contest-table.js").ContestTable} [table]
 * @property {() => void} [destroy]
 */

export {};
