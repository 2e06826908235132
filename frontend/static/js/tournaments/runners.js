/** A round's rows as lanes. Pure. */

import { byProgress } from "../contests/lead.js";

/**
 * Those furthest on, with the viewer always among them.
 * @param {import("./types.js").Round} round
 * @param {number} most
 * @param {import("./types.js").Result | null} [mine]
 * @returns {import("../contests/types.js").Runner[]}
 */
export function runnersOf({ rows, players, final }, most, mine) {
  /** @param {import("./types.js").Result} row */
  function runner(row) {
    const { rank } = row;
    const joint = rows.some((other) => other.rank === rank && other.player !== row.player);
    return { ...row, place: rank === null ? null : { rank, of: players, joint, final } };
  }
  const others = rows.filter(
    (row) => row.player !== mine?.player && [null, "absent"].includes(row.void),
  );
  const ahead = byProgress(others.map(runner)).slice(0, mine ? most - 1 : most);
  const shown = mine ? [...ahead, runner(mine)] : ahead;
  return shown.sort((a, b) => (a.rank ?? players + 1) - (b.rank ?? players + 1));
}
