/** Keeps a table's end panel to the server's account of a game in a contest. */

import { ApiError, api } from "../site/api.js";
import { isOver } from "../table/session.js";

const RETRY_MS = 3000;
const REFUSED = [401, 403, 404];

/**
 * Asks once the game is over. Returns the way to pass on what a feed says: the game's `place`, which
 * is shown as it is, and a `ruling`, such as whether it is struck, whose change means asking again.
 * @param {import("../table/table.js").Table} table
 * @param {string} gameId
 * @param {(summary: any) => void} [onResult]
 */
export function followResult(table, gameId, onResult) {
  let latest = 0;
  let timer = 0;
  let knownRuling = "";
  /** @type {any} */
  let known = null;
  /** The last from the feed, since the server was last asked. @type {any} */
  let heard = null;

  function tell() {
    // A leaderboard does not say how its rows did against the computers.
    const computers = heard?.computers.length ? heard.computers : known.place?.computers;
    const place = known.place && heard ? { ...heard, computers } : known.place;
    table.endPanel.tell({ ...known, place, awaited: false });
  }

  async function refresh() {
    const { snapshot } = table.session;
    if (table.signal.aborted || !isOver(snapshot) || snapshot.pending > 0) return;
    clearTimeout(timer);
    const request = ++latest;
    heard = null;
    try {
      const summary = await api("GET", `/games/${gameId}`);
      if (request !== latest) return;
      if (summary.finished_at) {
        known = summary;
        tell();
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
  return (/** @type {unknown} */ place, /** @type {unknown[]} */ ruling) => {
    const changed = knownRuling !== ruling.join();
    knownRuling = ruling.join();
    if (changed) return void refresh();
    heard = place;
    if (known) tell();
  };
}
