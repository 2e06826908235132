/** One page for a tournament's whole life. It opens each round's table, and comes back after it. */

import { mountForms } from "../clubs/forms.js";
import { ContestTable, showTrouble } from "../contests/contest-table.js";
import { ABOUT_LANES } from "../contests/lanes.js";
import { placeSoFar } from "../results/result.js";
import { byId, el, pageData, redraw } from "../site/dom.js";
import { button } from "../site/once.js";
import { Live } from "../tournaments/live.js";
import { showOverview } from "../tournaments/overview.js";
import {
  hasFinished,
  isUnderWay,
  myResult,
  roundName,
  roundProgress,
  runnersOf,
} from "../tournaments/words.js";
import { gettext } from "../words/i18n.js";

/** How long a finished round's result stays on the table before the standings take over. */
const LINGER_MS = 8000;

/**
 * A tournament adds to the contest table its points, and the way back to the standings.
 * @param {string} id The viewer's game.
 */
function sitDown(id) {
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
    { id, terms: data.terms, title: `${name} · ${live.tournament.name}` },
    { me: live.viewer, clock: live.clock, round: roundNow(), name },
    {
      waitingText: gettext("Round %(number)s is about to start.", { number }),
      actions: [{ label: gettext("Tournament page"), run: closeTable }],
    },
  );
  let leaving = 0;
  view.table.signal.addEventListener("abort", () => clearTimeout(leaving));

  function update() {
    const { round, me } = live;
    const next = button("standings", gettext("See the standings"), closeTable, "primary");
    view.show(roundNow());
    if (roundNow().isOver) leaving ||= setTimeout(closeTable, LINGER_MS);
    if (round?.round !== number) return redraw(view.ending, next);
    const [progress, result] = [roundProgress(live), me.result];
    view.rivals.show(runnersOf(round, result), `${progress}. ${ABOUT_LANES}`);
    const place = result?.place && result.place.of > 1 && placeSoFar(result.place);
    const soFar = [place, progress].filter(Boolean).join(" · ");
    const news = round.final || result?.void === "struck" ? myResult(result, number) : soFar;
    redraw(view.ending, news && el("p", null, news), el("div", { class: "row" }, next));
    view.tellResult(null, [round.final, result?.void, round.final && result?.rank]);
  }

  update();
  return { update, view };
}

const data = pageData("tournament-data");
const live = new Live(data);
const updateOverview = showOverview(live, data.has_obstacle, openTable);

/** @type {ReturnType<typeof sitDown> | null} */
let table = null;
/** The last game that the player was taken to. They may leave its table, and are not taken twice. */
let taken = hasFinished(live.me.result) || live.warnsOfSecondLook ? live.me.game : null;

function openTable() {
  taken = live.me.game;
  if (!taken) return;
  clear();
  table = sitDown(taken);
}

function closeTable() {
  clear();
  updateOverview();
  byId("tournament-title").focus();
}

function clear() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  table?.view.table.destroy();
  table = null;
}

function update() {
  const { tournament, me } = live;
  if (me.game && me.game !== taken && me.joined && isUnderWay(tournament)) openTable();
  else if (!table) updateOverview();
  else if (me.removed || tournament.cancelled) closeTable();
  else table.update();
}

mountForms();
update();
live.follow(update, (text) => showTrouble(text, table?.view ?? null));
