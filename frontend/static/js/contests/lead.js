/** Who is ahead during a race. Few cards go home until late, so it goes by `progress`. Pure. */

/** @import {Runner} from "./types.js" */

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
