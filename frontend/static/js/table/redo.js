/**
 * Undone moves are remembered until the game takes another path. Redo is an ordinary move.
 * @param {string[]} undone The move that redo would play is last.
 * @param {string} move
 * @returns {string[]} What can still be redone after `move`.
 */
export function undoneAfter(undone, move) {
  return undone.at(-1) === move ? undone.slice(0, -1) : [];
}
