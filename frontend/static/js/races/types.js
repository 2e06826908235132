/**
 * @typedef {object} Runner What is shown of one game in a race.
 * @property {number | null} rank
 * @property {import("../results/result.js").Place | null} place
 * @property {string} player
 * @property {import("../table/session.js").Status} status
 * @property {boolean} connected
 * @property {number} cards_home
 * @property {number} face_down
 * @property {number} rows_left
 * @property {boolean} [ghost]
 *
 * @typedef {object} Seat
 * @property {string} game
 * @property {import("../contests/standings-table.js").PlayerKind} kind
 * @property {boolean} ready
 * @property {number} seconds When the last card went home.
 * @property {{points: number, gain: number} | null} rating
 *
 * @typedef {Runner & Seat} Standing
 * @typedef {"waiting" | "countdown" | "running" | "finished"} Phase
 *
 * @typedef {object} Race As the API and the race's socket give it.
 * @property {string} id
 * @property {string} url
 * @property {string} title
 * @property {Phase} status
 * @property {string} host
 * @property {number} seats
 * @property {boolean} rated
 * @property {string | null} opens_at
 * @property {string | null} closes_at
 * @property {string | null} fingerprint
 * @property {string | null} seed
 * @property {number} spectators
 * @property {{id: string, status: Phase, players: string[]} | null} rematch
 * @property {Standing[]} standings
 *
 * @typedef {object} Context
 * @property {Race} race
 * @property {string | null} me
 * @property {import("../sync/online-table.js").Terms} terms Those of each racer's game.
 * @property {import("../contests/clock.js").ServerClock} clock
 *
 * @typedef {object} Screen One stage of a race's page.
 * @property {(race: Race) => void} update
 * @property {(text: string) => void} [showTrouble] For a screen that hides the page's own notice.
 * @property {() => void} [destroy]
 */

export {};
