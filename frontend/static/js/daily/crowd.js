/** How a result stands against the rest of its table. */

import { namePlace } from "../results/result.js";
import { ordinal } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @typedef {import("./types.js").Leaderboard} Leaderboard */

/** @param {Pick<Leaderboard, "kind" | "average">} board */
export function tellAverage({ kind, average }) {
  const mean = Math.round(average);
  return kind === "day"
    ? ngettext("Average: %(count)s home.", "Average: %(count)s home.", mean)
    : ngettext("Average: %(count)s point.", "Average: %(count)s points.", mean);
}

/**
 * For a viewer who has posted, as a guest too. Otherwise "".
 * @param {Pick<Leaderboard, "kind" | "average" | "total" | "sealed" | "me" | "would_place">} board
 */
export function tellCrowd(board) {
  const { kind, total, sealed, me, would_place } = board;
  if (!me && !would_place) return "";
  if (total <= (me ? 1 : 0)) {
    return kind === "day" && !sealed ? gettext("Nobody else is in the table yet.") : "";
  }
  const share =
    me && gettext("That is in the %(nth)s percentile.", { nth: ordinal(me.percentile) });
  return [share, tellAverage(board)].filter(Boolean).join(" ");
}

/** A guest's result is in no table. @param {Leaderboard} board */
export function tellGuestResult(board) {
  if (!board.would_place) return "";
  const place = namePlace(board.would_place);
  return board.sealed
    ? gettext(
        "Played as a guest, so it is not in the table. Its place would have been: %(place)s.",
        {
          place,
        },
      )
    : gettext(
        "Your place would be: %(place)s. Keep your account before the day is sealed to join the table.",
        {
          place,
        },
      );
}
