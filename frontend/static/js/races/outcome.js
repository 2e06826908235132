/** How a race came out, and what can be done next. */

import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { leaveFor } from "../site/once.js";
import { intend, QUICK_MATCH } from "./intent.js";
import { button, linkButton, listNames, seatOf } from "./parts.js";

/** @typedef {import("./types.js").Race} Race */

/** "+12" or "−7". @param {number} gain */
export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;

/** Who won, unless it was the viewer alone, and what became of their rating. @param {Race} race @param {string | null} me */
export function aftermath(race, me) {
  const winners = race.standings.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const names = listNames(winners);
  const rating = seatOf(race, me)?.rating;
  return [
    winners.length > 1 && `${names} tied for first.`,
    winners.length === 1 && winners[0] !== me && `${names} won the race.`,
    rating && `Your rating is ${rating.points} (${signed(rating.gain)}).`,
  ]
    .filter(Boolean)
    .join(" ");
}

function seekAgain() {
  intend(QUICK_MATCH);
  location.assign("/races");
}

/** @param {Race} race @param {string | null} me @param {...Node} more */
export function nextSteps(race, me, ...more) {
  const { rematch } = race;
  const isOpen = !rematch || rematch.status === "waiting";
  const canAsk = isOpen && seatOf(race, me);
  const ask = async () => leaveFor((await api("POST", `/races/${race.id}/rematch`)).url);
  const askers = isOpen ? (rematch?.players.filter((name) => name !== me) ?? []) : [];
  const label = race.rated ? "Unrated rematch" : "Rematch";
  const names = listNames(askers);
  const offer = askers.length > 1 ? `${names} want a rematch.` : `${names} wants a rematch.`;
  return [
    askers.length > 0 && el("p", null, offer),
    el(
      "div",
      { class: "row" },
      canAsk && button("rematch", label, ask, "primary"),
      !canAsk && rematch && linkButton("Go to the rematch", `/races/${rematch.id}`),
      canAsk && race.rated && button("seek", "Find another rival", seekAgain),
      more,
    ),
  ];
}
