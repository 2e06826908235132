/** What a tournament adds to the contest table: the points, and the way back to the standings. */

import { ContestTable } from "../contests/contest-table.js";
import { ABOUT_LANES } from "../contests/lanes.js";
import { button } from "../contests/parts.js";
import { placeSoFar } from "../results/result.js";
import { byId, el } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { gettext } from "../words/i18n.js";
import { isUnderWay, myResult, roundName, roundProgress, runnersOf } from "./words.js";

/** How long a finished round's result stays on the table before the standings take over. */
const LINGER_MS = 8000;

/**
 * @param {import("./live.js").Live} live
 * @param {{id: string, terms: import("../sync/online-table.js").Terms}} game
 * @param {() => void} leave Shows the tournament's page instead.
 */
export function sitDown(live, game, leave) {
  const { round: number, pace, minutes } = live.tournament;
  const name = roundName(number);
  const roundNow = () => ({
    ...live.tournament,
    isOver: live.tournament.round !== number || !isUnderWay(live.tournament),
    endsAt: live.round?.ends_at ?? null,
    isStruck: live.me.result?.void === "struck",
    ownMinutes: pace === "open" ? minutes : undefined,
  });
  const view = new ContestTable(
    byId("tournament"),
    { ...game, title: `${name} · ${live.tournament.name}` },
    { me: live.viewer, clock: live.clock, round: roundNow(), name },
    {
      waitingText: gettext("Round %(number)s is about to start.", { number }),
      actions: [{ label: gettext("Tournament page"), run: leave }],
    },
  );
  let leaving = 0;
  view.table.signal.addEventListener("abort", () => clearTimeout(leaving));

  function update() {
    const { round, me } = live;
    const next = button("standings", gettext("See the standings"), leave, "primary");
    view.show(roundNow());
    if (roundNow().isOver) leaving ||= setTimeout(leave, LINGER_MS);
    if (round?.round !== number) return redraw(view.ending, next);
    const [progress, result] = [roundProgress(live), me.result];
    view.rivals.show(runnersOf(round, result), `${progress}. ${ABOUT_LANES}`);
    const soFar = [result?.place && placeSoFar(result.place), progress].filter(Boolean).join(" · ");
    const news = round.final || result?.void === "struck" ? myResult(result, number) : soFar;
    redraw(view.ending, news && el("p", null, news), el("div", { class: "row" }, next));
    view.tellResult(null, [round.final, result?.void, round.final && result?.rank]);
  }

  update();
  return { update, view };
}
