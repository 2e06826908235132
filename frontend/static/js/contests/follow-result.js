/** Keeps a table's end panel to the server's account of a game in a contest. */

import { isOver } from "../table/session.js";

const RETRY_MS = 3000;

/**
 * Asks the game's socket once the game is over, and again on each new connection. Returns the way to
 * pass on what a feed says: the game's `place`, which is shown as it is, and a `ruling`, such as
 * whether it is struck, whose change means asking again.
 * @param {import("../table/table.js").Table} table
 * @param {string} gameId
 * @param {(summary: any, message: any) => void} [onResult] Is also given each later message.
 */
export function followResult(table, gameId, onResult) {
  const session = /** @type {import("../sync/online-session.js").OnlineSession} */ (table.session);
  let timer = 0;
  let knownRuling = "";
  /** A ruling that is passed on from the result itself is no reason to ask again. */
  let isAnswering = false;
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

  function ask() {
    if (table.signal.aborted || !isOver(session.snapshot) || session.snapshot.pending > 0) return;
    // This is cleared by the answer, unless the server cannot give one yet.
    clearTimeout(timer);
    timer = setTimeout(ask, RETRY_MS);
    heard = null;
    session.askForResult();
  }

  session.onNews = (message) => {
    if (message.type === "result") {
      if (message.game?.id !== gameId) return;
      clearTimeout(timer);
      known = message.game;
      tell();
    }
    isAnswering = message.type === "result";
    onResult?.(known, message);
    isAnswering = false;
  };
  table.endPanel.tell({ awaited: true });
  table.watch(({ type }) => type === "change" && ask());
  ask();
  return (/** @type {unknown} */ place, /** @type {unknown[]} */ ruling) => {
    const changed = !isAnswering && knownRuling !== ruling.join();
    knownRuling = ruling.join();
    if (changed) return ask();
    heard = place;
    if (known) tell();
  };
}
