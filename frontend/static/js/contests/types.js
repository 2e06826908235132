/**
 * @typedef {object} Runner What is shown of one game in a contest.
 * @property {number | null} rank
 * @property {import("../results/result.js").Place | null} place
 * @property {string} player
 * @property {import("../table/session.js").Status} status
 * @property {boolean} [connected] Where the contest knows it.
 * @property {number} cards_home
 * @property {number} face_down
 * @property {number} rows_left
 * @property {number} progress From 0 to 1: an estimate of how far it has got.
 * @property {number | null} [level] Of a computer.
 * @property {import("./standings-table.js").PlayerKind} [kind]
 * @property {boolean} [struck]
 * @property {boolean} [stopped_early] It was closed with time still on its clock.
 * @property {boolean} [ghost]
 *
 * @typedef {object} Row One game in the standings of a race or a round.
 * @property {import("./standings-table.js").PlayerKind} kind
 * @property {number} seconds When the last card went home.
 * @property {boolean} held
 * @typedef {Runner & Row} Standing
 *
 * @typedef {object} Times Those of a race, or of a tournament's latest round.
 * @property {string | null} opens_at
 * @property {string | null} resumes_at When its clock goes on after an outage.
 * @property {string | null} closes_at
 *
 * @typedef {{fingerprint: string | null, seed: string | null}} Proof
 */

export {};
