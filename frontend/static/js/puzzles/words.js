/** A puzzle in words. Pure. */

import { formatNumber } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @param {{goal: import("./types.js").Goal, length: number}} puzzle */
export function taskOf({ goal, length }) {
  if (goal === "turn") {
    return ngettext("Turn a card in %(count)s move", "Turn a card in %(count)s moves", length);
  }
  if (goal === "empty") {
    return ngettext(
      "Empty a column in %(count)s move",
      "Empty a column in %(count)s moves",
      length,
    );
  }
  return ngettext(
    "Send a run home in %(count)s move",
    "Send a run home in %(count)s moves",
    length,
  );
}

/** @param {import("./types.js").Puzzle} puzzle */
export function adviceOn({ goal, view }) {
  if (goal === "turn") return gettext("Uncover any face-down card. Plan first: there is no undo.");
  if (goal === "run") return gettext("Build King to Ace, then send it up. There is no undo.");
  return view.columns.some(({ up }) => up.length === 0)
    ? gettext("End with more empty columns than now. There is no undo.")
    : gettext("Any column will do. Plan first: there is no undo.");
}

/** Why a move that the rules allow is not played. @param {string} from */
export function whyNotHere(from) {
  return from === "stock"
    ? gettext("No row is dealt in a puzzle.")
    : gettext("That would turn a card. This puzzle is solved without turning one.");
}

/** @param {import("./types.js").Career} career */
export function careerOf({ rating, provisional, tried, solved }) {
  if (rating === undefined) {
    return ngettext("%(count)s of %(tried)s solved", "%(count)s of %(tried)s solved", solved, {
      tried: formatNumber(tried),
    });
  }
  const values = { rating: String(rating) };
  return provisional
    ? gettext("Your rating: %(rating)s (provisional)", values)
    : gettext("Your rating: %(rating)s", values);
}
