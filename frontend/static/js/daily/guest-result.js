/** What a guest is told of a result that is in no table. */

import { namePlace } from "../results/result.js";
import { gettext } from "../words/i18n.js";

/** @param {{sealed?: boolean, would_place?: import("../results/result.js").Place | null} | null} result */
export function tellGuestResult(result) {
  if (!result?.would_place) return "";
  const place = namePlace(result.would_place);
  return result.sealed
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
