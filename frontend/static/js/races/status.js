/** What a race's standings say of one player. Pure. */

/** @param {import("./types.js").Race} race @param {string | null} name */
export const seatOf = (race, name) => race.standings.find(({ player }) => player === name);

/**
 * The server's rule on ending a race early, so that a page offers only what will work.
 * It gives how long until the viewer may end it: 0 if they may now, and null if there is no such prospect.
 * @param {import("./types.js").Context} context
 */
export function secondsUntilEnd({ race, me, clock }) {
  const isAwaited = race.standings.some(
    ({ player, status, level }) => status === "playing" && !level && player !== me,
  );
  if (race.status !== "running" || !isAwaited) return null;
  if (race.host === me && !race.rated) return 0;
  const mine = seatOf(race, me);
  if (!mine || mine.status === "playing" || !race.can_end_at) return null;
  return Math.max(0, Math.ceil(clock.secondsUntil(race.can_end_at)));
}
