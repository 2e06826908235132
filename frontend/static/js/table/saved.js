import { PlayerError } from "../site/failures.js";
import { plural } from "../site/format.js";

const LOOK_EVERY_MS = 20;

/**
 * The server answers for the moves that it has, so those on their way must arrive first. Rejects
 * if they cannot.
 * @param {import("./session.js").Session} session
 * @param {string} what What has to wait, to begin a sentence: "The coach".
 */
export async function untilSaved(session, what) {
  while (session.snapshot.pending > 0) {
    const { connection, pending } = session.snapshot;
    if (connection === "offline" || connection === "ended") {
      const unsent = plural(pending, "unsent move");
      throw new PlayerError(`${what} would miss ${unsent}. Try again when the connection is back.`);
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}
