/** How a race came out, beyond the viewer's own place. Pure. */

import { levelsWith } from "../results/computers.js";
import { gettext } from "../words/i18n.js";
import { namesOf } from "./names.js";

/** @typedef {import("./types.js").Race} Race */

const ENDED_BY = {
  host: gettext("The host ended the race early."),
  absence: gettext("The race was ended early, as those still in it had stopped playing."),
};

/** "+12" or "−7". @param {number} gain */
export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;

/** Who won, how the race ended, and what became of the viewer's rating. @param {Race} race @param {string | null} me */
export function aftermath(race, me) {
  const mine = race.standings.find(({ player }) => player === me);
  return [
    tellWinners(race, me),
    race.ended_by && ENDED_BY[race.ended_by],
    race.unplayed && gettext("No card went home, so no rating has changed."),
    mine?.rating && tellRating(mine.rating),
    mine?.void && tellVoid(race),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Why a quick match left the viewer's rating alone. @param {Race} race */
function tellVoid({ standings }) {
  if (standings.some(({ held }) => held)) {
    return gettext("Your rating has not changed, as a result is held for staff to look at.");
  }
  return standings.some(({ struck }) => struck)
    ? gettext("Your rating has not changed, as staff have struck a result.")
    : gettext("Your rating has not changed, as a program played in this match.");
}

/** Nothing, if the viewer's own headline has said it. @param {Race} race @param {string | null} me */
function tellWinners({ standings }, me) {
  const firsts = standings.filter(({ rank }) => rank === 1);
  const mine = firsts.find(({ player }) => player === me);
  if (mine?.place?.of === 1) return "";
  // A computer has no rank, but whoever finished behind one has not won.
  const computers = firsts[0]?.place?.computers ?? [];
  const [best] = standings;
  const tied = levelsWith(computers, "tied");
  const winners =
    levelsWith(computers, "lost").length > 0
      ? [best]
      : standings.filter((seat) => seat.rank === 1 || tied.includes(seat.level ?? 0));
  const names = namesOf(winners);
  if (winners.length > 1) return gettext("%(names)s tied for first.", { names });
  return names && winners[0] !== mine ? gettext("%(name)s won the race.", { name: names }) : "";
}

/** @param {import("./types.js").RatingMove} rating */
function tellRating({ points, gain, provisional }) {
  const values = { points: String(points), gain: signed(gain) };
  return provisional
    ? gettext("Your provisional rating is %(points)s (%(gain)s).", values)
    : gettext("Your rating is %(points)s (%(gain)s).", values);
}
