/** What a race adds to the contest table: ending it early, the aftermath and the rematch. */

import { everyTick } from "../contests/clock.js";
import { ContestTable } from "../contests/contest-table.js";
import { ABOUT_LANES } from "../contests/lanes.js";
import { dealProof } from "../contests/parts.js";
import { levelsWith } from "../results/computers.js";
import { announce } from "../site/announce.js";
import { openDialog } from "../site/dialog.js";
import { byId, el, linkButton, redraw } from "../site/dom.js";
import { button } from "../site/once.js";
import { shareLink } from "../site/share.js";
import { gettext, ngettext } from "../words/i18n.js";
import { END_THE_RACE, endOffer, endRace } from "./early-end.js";
import { nextSteps } from "./results.js";
import { promote } from "./starting.js";
import { aftermath, namesOf, raceTitle, seatOf, secondsUntilEnd } from "./words.js";

/** @import {Context} from "./types.js" */

/**
 * @param {Context} context Its `race` is kept up to date.
 * @param {() => void} showResults
 * @returns {import("./types.js").Screen}
 */
export function sitDown(context, showResults) {
  const { race, me, clock } = context;
  const [title, check] = [raceTitle(race), gettext("Check the deal")];
  const showProof = () => openDialog({ title: check, body: dealProof(context.race) });
  const view = new ContestTable(
    byId("race"),
    { id: seatOf(race, me)?.game ?? "", title, terms: race.terms },
    { me, clock, round: roundOf(context), name: gettext("The race") },
    {
      waitingText:
        race.format === "sprint"
          ? gettext("Five minutes to send the most cards home")
          : gettext("The race is about to start"),
      actions: [
        { label: gettext("Invite spectators"), run: () => shareLink(race.url, title) },
        { label: check, order: 1, run: showProof },
      ],
    },
  );
  const news = el("div", { class: "stack", "aria-live": "polite" });
  view.ending.append(news, offerTheEnd(view, context));
  let wasOver = false;

  /** @param {import("./types.js").Race} now */
  function update(now) {
    const { standings, spectators, status } = now;
    const seat = seatOf(now, me);
    const place = seat?.place;
    view.show(roundOf(context));
    view.tellResult(place, [status, seat?.struck, seat?.held, !place]);
    const watching = ngettext(
      "%(count)s person is watching.",
      "%(count)s people are watching.",
      spectators,
    );
    view.rivals.show(standings, spectators ? `${ABOUT_LANES} ${watching}` : ABOUT_LANES);
    if (place?.final) promote(levelsWith(place.computers ?? [], "beaten"));
    if (status !== "finished") {
      const rest = standings.filter((each) => each.status === "playing" && each !== seat);
      const text = gettext("Still racing: %(names)s.", { names: namesOf(rest) });
      // With a certain place there is nothing to wait for.
      const leave =
        place?.final && el("div", { class: "row" }, linkButton(gettext("All races"), "/races"));
      return redraw(news, rest.length > 0 && el("p", null, text), leave);
    }
    const told = aftermath(now, me);
    const results = button("results", gettext("Results and replays"), showResults);
    redraw(news, told && el("p", null, el("b", null, told)), nextSteps(now, me, results));
    if (!wasOver) view.showEnding();
    wasOver = true;
  }

  return { update, table: view, destroy: () => view.table.destroy() };
}

/** @param {Context} context */
function roundOf({ race, me }) {
  const isStruck = Boolean(seatOf(race, me)?.struck);
  return { ...race, isOver: race.status === "finished", endsAt: race.can_end_at, isStruck };
}

/**
 * It stands apart from the news, so that a screen reader does not read out each second of a wait.
 * @param {ContestTable} view @param {Context} context
 */
function offerTheEnd(view, context) {
  const offer = el("div", { class: "stack" });
  const action = { label: END_THE_RACE, order: -1, run: () => endRace(context, view.hasFinished) };
  /** It is set while the viewer may end the race. @type {(() => void) | null} */
  let removeAction = null;
  everyTick(() => {
    redraw(offer, endOffer(context, true));
    const mayEnd = secondsUntilEnd(context) === 0;
    if (mayEnd === (removeAction !== null)) return;
    removeAction?.();
    removeAction = mayEnd ? view.table.addAction(action) : null;
    if (!mayEnd || !view.hasFinished) return;
    announce(gettext("You can end the race now."));
    view.showEnding();
  }, view.table.signal);
  return offer;
}
