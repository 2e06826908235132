/** Shows how everyone stands, beside the board or, on a phone, in a strip above it. */

import { namePlace, tellResult } from "../results/result.js";
import { announce, toast } from "../site/announce.js";
import { el, redraw } from "../site/dom.js";
import { shownName } from "../site/format.js";
import { isOver } from "../table/session.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { countsOf, laneList, tellLeader } from "./lanes.js";
import { foremost, leaderOf } from "./lead.js";

/** @import {Runner} from "./lead.js" */

/** Where the lanes are a strip above the board, which has room for only a few. */
const NARROW = matchMedia("(max-width: 75rem)");
const [STRIP_LANES, STRIP_LANES_OF_A_CROWD, MOST_LANES] = [5, 3, 10];

/**
 * @param {import("../table/table.js").Table} table It must stand in a `.table-page`.
 * @param {string | null} me
 * @param {string} title Of the race or the round.
 */
export function addRivals(table, me, title) {
  const clock = el("b", { "data-figure": "race-clock" });
  const myPlace = el("span", { "data-figure": "place" });
  const note = el("p", { class: "help rivals-footnote" });
  const lanes = laneList(me);
  /** @type {Runner[]} */
  let known = [];
  const content = [
    el("p", { class: "row baseline spread small rivals-head" }, clock, myPlace),
    lanes.element,
    note,
  ];
  const panel = el("section", { class: "rivals felt", "aria-label": title }, content);
  table.element.closest(".table-page")?.append(panel);
  const run = () => announce(inWords());
  table.addAction({ label: gettext("Say how everyone stands"), key: "r", keyOnly: true, run });

  /** @param {Runner[]} runners In order of rank. @param {string} footnote */
  function show(runners, footnote) {
    if (runners.length <= MOST_LANES) for (const runner of runners) report(runner);
    known = runners;
    redraw(myPlace, shortPlace());
    redraw(note, footnote);
    const few = runners.length > MOST_LANES ? STRIP_LANES_OF_A_CROWD : STRIP_LANES;
    const shown = foremost(runners, NARROW.matches ? few : MOST_LANES, me);
    lanes.show(shown, !runners.some(({ status }) => status === "playing"));
  }

  /** A place leaves out computers, programs and the absent, so it is given only where it cannot mislead. */
  function shortPlace() {
    const place = known.find(({ player }) => player === me)?.place;
    if (!place) return "";
    if (place.of > 1 && !place.computers?.length) return namePlace(place);
    if (place.final || known.length < 2) return "";
    const leader = leaderOf(known);
    if (!leader) return pgettext("in a race", "Even");
    return leader.player === me ? pgettext("in a race", "Ahead") : pgettext("in a race", "Behind");
  }

  /** @param {Runner} runner */
  function report(runner) {
    const { player, status, place, cards_home: home } = runner;
    const before = known.find((each) => each.player === player);
    if (before?.status !== "playing") return;
    // Once my own game is over, a toast would cover the result's buttons.
    const tell = isOver(table.session.snapshot) ? announce : toast;
    const name = shownName(runner.player);
    if (player === me) {
      if (status !== "playing" || !place?.final || before.place?.final) return;
      const { headline } = tellResult({ status, place, score: runner });
      tell(gettext("Your result is now certain: %(result)s", { result: headline }));
    } else if (status === "won") {
      tell(gettext("%(name)s has every card home.", { name }));
    } else if (status === "resigned") {
      tell(
        ngettext(
          "%(name)s has stopped, with %(count)s card home.",
          "%(name)s has stopped, with %(count)s cards home.",
          home,
          { name },
        ),
      );
    }
  }

  function inWords() {
    const lines = known.map((runner) => {
      const name = shownName(runner.player);
      if (runner.status === "waiting") return `${name}.`;
      const facts = [
        ngettext("%(count)s home", "%(count)s home", runner.cards_home),
        ...countsOf(runner),
        ...(runner.connected === false ? [gettext("Not connected")] : []),
      ];
      return gettext("%(name)s: %(facts)s.", { name, facts: facts.join(", ") });
    });
    const head = [clock, myPlace].map(({ textContent }) => textContent);
    const lead = tellLeader(leaderOf(known), me);
    return [...head.filter(Boolean).map((text) => `${text}.`), lead, ...lines].join(" ");
  }

  return { show, setHeadline: (/** @type {string} */ text) => redraw(clock, text) };
}
