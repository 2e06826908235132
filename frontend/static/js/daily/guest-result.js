/** What a guest is told of a result that is in no table. */

import { namePlace } from "../results/result.js";
import { gettext } from "../words/i18n.js";

/** @param {import("./types.js").Leaderboard} board */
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
