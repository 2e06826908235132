/** How a race came out, and what can be done next. */

import { levelsWith } from "../results/computers.js";
import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { formatList } from "../site/format.js";
import { leaveFor } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";
import { levelAfter, remember } from "./choice.js";
import { intend, QUICK_MATCH } from "./intent.js";
import { namesOf } from "./names.js";
import { button, linkButton, seatOf } from "./parts.js";
import { raceComputer } from "./starting.js";

/** @typedef {import("./types.js").Race} Race */

const ENDED_BY = {
  host: gettext("The host ended the race early."),
  absence: gettext("The race was ended early, as those still in it had gone."),
};

/** "+12" or "−7". @param {number} gain */
export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;

/** Who won, how the race ended, and what became of the viewer's rating. @param {Race} race @param {string | null} me */
export function aftermath(race, me) {
  const mine = seatOf(race, me);
  return [
    tellWinners(race, me),
    race.ended_by && ENDED_BY[race.ended_by],
    race.unplayed && gettext("No card went home, so no rating has changed."),
    mine?.rating && tellRating(mine.rating),
  ]
    .filter(Boolean)
    .join(" ");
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

/** @param {Race} race @param {string | null} me @param {...Node} more */
export function nextSteps(race, me, ...more) {
  const { rematch, standings } = race;
  const place = seatOf(race, me)?.place;
  if (place?.computers?.length === 1 && standings.length === 2) {
    return [el("div", { class: "row" }, againstComputer(race, place.computers), more)];
  }
  const isOpen = !rematch || rematch.status === "waiting";
  const canAsk = isOpen && seatOf(race, me);
  const ask = async () => leaveFor((await api("POST", `/races/${race.id}/rematch`)).url);
  const askers = isOpen ? (rematch?.players.filter((name) => name !== me) ?? []) : [];
  const label = race.rated ? gettext("Unrated rematch") : gettext("Rematch");
  const offer = ngettext("%(names)s wants a rematch.", "%(names)s want a rematch.", askers.length, {
    names: formatList(askers),
  });
  return [
    askers.length > 0 && el("p", null, offer),
    el(
      "div",
      { class: "row" },
      canAsk && button("rematch", label, ask, "primary"),
      !canAsk && rematch && linkButton(gettext("Go to the rematch"), `/races/${rematch.id}`),
      canAsk && race.rated && button("seek", gettext("Find another rival"), () => seekAgain(race)),
      more,
    ),
  ];
}

/** @param {Race} race @param {import("../results/computers.js").Rival[]} computers Just one. */
function againstComputer({ format }, computers) {
  const level = levelAfter(levelsWith(computers, "beaten"));
  const again = () => raceComputer(format, computers[0].level);
  const steps = [button("again", gettext("Play again"), again, level ? "" : "primary")];
  if (!level) return steps;
  const label = gettext("Try level %(level)s", { level });
  return [button("next", label, () => raceComputer(format, level), "primary"), ...steps];
}

/** @param {Race} race */
function seekAgain({ format }) {
  remember({ format });
  intend(QUICK_MATCH);
  location.assign("/races#quick-match");
}
