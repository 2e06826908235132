/** @param {import("./types.js").Tournament} tournament */
export const isUnderWay = ({ status }) => status === "countdown" || status === "running";

/** @param {import("./types.js").Result | null | undefined} result */
export const hasFinished = (result) =>
  Boolean(result && ["won", "resigned", "closed"].includes(result.status));

/**
 * The rows of a round that get a lane: the viewer's own, and those that can still count.
 * @param {import("./types.js").Round} round @param {import("./types.js").Result | null} [mine]
 */
export function runnersOf({ rows }, mine) {
  const others = rows.filter(
    (row) => row.player !== mine?.player && [null, "absent"].includes(row.void),
  );
  const last = Number.MAX_SAFE_INTEGER;
  const own = mine ? [{ ...mine, struck: mine.void === "struck" }] : [];
  return [...others, ...own].sort((a, b) => (a.rank ?? last) - (b.rank ?? last));
}
