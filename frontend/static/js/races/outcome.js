/** How a race came out, and what can be done next. */

import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { leaveFor } from "../site/once.js";
import { intend, QUICK_MATCH } from "./intent.js";
import { button, linkButton, listNames, seatOf } from "./parts.js";

/** @typedef {import("./types.js").Race} Race */

/** "+12" or "−7". @param {number} gain */
export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;

/** @param {Race} race @param {string | null} me */
export function outcome(race, me) {
  const { standings } = race;
  const winners = standings.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const mine = seatOf(race, me);
  const others = winners.filter((name) => name !== me);
  const names = listNames(mine?.rank === 1 ? ["You", ...others] : others);
  let text = `${names} ${winners.length > 1 ? "tied for first" : "won the race"}.`;
  if (mine?.rank && mine.rank > 1)
    text += ` You came ${ordinal(mine.rank)} of ${standings.length}.`;
  if (mine?.rating) text += ` Your rating is ${mine.rating.points} (${signed(mine.rating.gain)}).`;
  return text;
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
  const offer = `${listNames(askers)} ${askers.length > 1 ? "want" : "wants"} a rematch.`;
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
