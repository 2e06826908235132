/** Keeps a table's end panel to the server's account of a game in a contest. */

import { ApiError, api } from "../site/api.js";
import { isOver } from "../table/session.js";

const RETRY_MS = 3000;
const REFUSED = [401, 403, 404];

/**
 * Asks once the game is over. Returns the way to ask again, for when the standings change.
 * @param {import("../table/table.js").Table} table
 * @param {string} gameId
 * @param {(summary: any) => void} [onResult]
 */
export function followResult(table, gameId, onResult) {
  let latest = 0;
  let timer = 0;

  async function refresh() {
    const { snapshot } = table.session;
    if (table.signal.aborted || !isOver(snapshot) || snapshot.pending > 0) return;
    clearTimeout(timer);
    const request = ++latest;
    try {
      const summary = await api("GET", `/games/${gameId}`);
      if (request !== latest) return;
      if (summary.finished_at) {
        table.endPanel.tell({ ...summary, awaited: false });
        return onResult?.(summary);
      }
    } catch (error) {
      if (!(error instanceof ApiError) || REFUSED.includes(error.status)) return;
    }
    // The server could not answer, or has yet to record the deadline.
    if (request === latest) timer = setTimeout(refresh, RETRY_MS);
  }

  table.endPanel.tell({ awaited: true });
  table.watch(({ type }) => type === "change" && refresh());
  refresh();
  return refresh;
}
