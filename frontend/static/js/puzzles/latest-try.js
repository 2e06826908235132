/** A signed-in player's latest try. The offline page knows no player, and goes on from this. */

import { Slot } from "../site/slot.js";

/** @type {Slot<{player: string, attempt: import("./referees.js").Attempt}>} */
export const latestTry = new Slot("rouge-noir.puzzles.latest", 1, ({ player, attempt }) =>
  attempt.puzzle.id && Array.isArray(attempt.moves) ? { player, attempt } : null,
);

/** Once its player has signed out, it is nobody else's to go on with. @param {string} [player] */
export function forgetTryUnlessBy(player) {
  if (latestTry.read().value?.player !== player) latestTry.remove();
}
