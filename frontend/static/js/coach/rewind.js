/** Taking back many moves. One by one, each would wait for the server's answer to the last. */

import { api } from "../site/api.js";
import { gettext } from "../words/i18n.js";

/** @typedef {import("../table/table.js").Table} Table */

/** The server's limit for one request. */
const BATCH = 100;
const LOOK_EVERY_MS = 20;

/**
 * False if the player stops it or steps in, or the connection is lost.
 * @param {Table} table
 * @param {import("./plugin.js").Game} game
 * @param {number} count
 */
export async function rewind(table, game, count) {
  if (typeof game !== "string") {
    const left = game.save.moves.length - count;
    game.undo(count);
    return game.save.moves.length === left;
  }
  const session = /** @type {import("../sync/online-session.js").OnlineSession} */ (table.session);
  let stopped = false;
  const buttons = [{ label: gettext("Stop"), run: () => (stopped = true) }];
  const unwatch = table.watch((event) => {
    if (event.type === "change" && ["move", "undo", "end"].includes(event.cause)) stopped = true;
  });
  const isOff = () => stopped || table.signal.aborted || session.snapshot.connection !== "online";
  const first = session.seq;
  let dismiss = () => {};
  try {
    for (let done = 0; done < count; done += BATCH) {
      dismiss();
      const text = gettext("Going back: %(done)s of %(count)s.", { done, count });
      dismiss = table.say({ text, buttons, sticky: true });
      const batch = { seq: first + done + 1, count: Math.min(BATCH, count - done) };
      const { seq } = await api("POST", `/games/${game}/undo`, batch);
      while (session.seq < seq && !isOff()) {
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      }
      if (stopped || session.seq !== seq) return false;
    }
    return true;
  } finally {
    dismiss();
    unwatch();
  }
}
