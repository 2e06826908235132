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
 * @property {boolean} [ghost]
 *
 * @typedef {{fingerprint: string | null, seed: string | null}} Proof
 */

export {};
