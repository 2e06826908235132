/** What can be done after a race. */

import { intend, QUICK_MATCH } from "../contests/intent.js";
import { button, linkButton } from "../contests/parts.js";
import { levelsWith } from "../results/computers.js";
import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { formatList } from "../site/format.js";
import { leaveFor } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";
import { levelAfter, remember } from "./choice.js";
import { seatOf } from "./parts.js";
import { raceComputer } from "./starting.js";

/** @typedef {import("./types.js").Race} Race */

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
