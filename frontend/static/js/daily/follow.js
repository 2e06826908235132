/** Keeps a leaderboard up to date. The socket sends the page and the viewer's own row. */

import { follow } from "../contests/feed.js";

/** @typedef {import("./types.js").Leaderboard} Leaderboard */

/**
 * Returns the way to stop.
 * @param {Pick<Leaderboard, "period" | "players" | "offset"> & {title?: string}} table
 * @param {object} options
 * @param {number} options.limit The rows to show.
 * @param {(board: Leaderboard) => void} options.onChange
 * @param {(trouble: string) => void} options.onTrouble With "" once all is well again.
 */
export function followTable({ period, players, offset, title }, { limit, onChange, onTrouble }) {
  return follow(`/ws/v1/leaderboards/${period}?players=${players}&offset=${offset}&me=1`, {
    // The socket serves every reader at once, so its title is in English.
    onNews: (board) =>
      onChange({ ...board, title: title ?? board.title, entries: board.entries.slice(0, limit) }),
    onTrouble,
  });
}
