import { PlayerError } from "../site/failures.js";
import { gettext, ngettext } from "../words/i18n.js";

const LOOK_EVERY_MS = 20;
/** @satisfies {Record<string, (count: number) => string>} */
const WOULD_MISS = {
  coach: (count) =>
    ngettext(
      "The coach would miss %(count)s unsent move.",
      "The coach would miss %(count)s unsent moves.",
      count,
    ),
  review: (count) =>
    ngettext(
      "The review would miss %(count)s unsent move.",
      "The review would miss %(count)s unsent moves.",
      count,
    ),
  record: (count) =>
    ngettext(
      "The record would miss %(count)s unsent move.",
      "The record would miss %(count)s unsent moves.",
      count,
    ),
};

/**
 * The server answers for the moves that it has, so those on their way must arrive first. Rejects
 * if they cannot.
 * @param {import("./session.js").Session} session
 * @param {keyof typeof WOULD_MISS} what What has to wait.
 */
export async function untilSaved(session, what) {
  while (session.snapshot.pending > 0) {
    const { connection, pending } = session.snapshot;
    if (connection === "offline" || connection === "ended") {
      const advice = gettext("Try again when the connection is back.");
      throw new PlayerError(`${WOULD_MISS[what](pending)} ${advice}`);
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}
