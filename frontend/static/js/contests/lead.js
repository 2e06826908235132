/** Who is ahead during a race. Few cards go home until late, so it goes by `progress`. Pure. */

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
 */

/** Closer than this, the estimate cannot tell two racers apart. */
const MARGIN = 0.01;

/** A struck game leads nobody. @param {Runner} runner */
const reach = ({ struck, progress }) => (struck ? -1 : progress);

/** Those with equal progress keep the server's order. @param {Runner[]} runners */
export const byProgress = (runners) => [...runners].sort((a, b) => reach(b) - reach(a));

/** There is no leader while it is too close to call. @param {Runner[]} runners */
export function leaderOf(runners) {
  const [first, second] = byProgress(runners);
  if (!second) return null;
  return first.status === "won" || reach(first) - reach(second) >= MARGIN ? first : null;
}

/**
 * Those furthest on, in the order given, with the viewer always among them.
 * @param {Runner[]} runners @param {number} most @param {string | null} [me]
 */
export function foremost(runners, most, me) {
  const mine = runners.filter(({ player }) => player === me);
  const shown = [...new Set([...mine, ...byProgress(runners)])].slice(0, most);
  return runners.filter((runner) => shown.includes(runner));
}
