/** What a projector shows. It is told only counts, so it can never show a card. */

import { everyTick } from "../contests/clock.js";
import { laneList } from "../contests/lanes.js";
import { foremost } from "../contests/lead.js";
import { tell } from "../contests/parts.js";
import { byId, el, pageData, redraw } from "../site/dom.js";
import { shownName } from "../site/format.js";
import { keepAwake } from "../site/wake-lock.js";
import { Live } from "../tournaments/live.js";
import { medallists, podium, totalsTable } from "../tournaments/tables.js";
import {
  headline,
  isUnderWay,
  lastWinners,
  playerCount,
  roundProgress,
  runnersOf,
  timing,
} from "../tournaments/words.js";
import { gettext, ngettext } from "../words/i18n.js";

/** No more than these can be read across a room. */
const [NAMES, ROWS, ROWS_UNDER_PODIUM] = [24, 16, 12];
const ROWS_A_COLUMN = 8;

const live = new Live(pageData("tournament-data"));
const lanes = laneList(null);

function update() {
  const { tournament, round } = live;
  const { status, players, cancelled } = tournament;
  const isLive = isUnderWay(tournament) && round?.round === tournament.round;
  const runners = isLive && round ? foremost(runnersOf(round), ROWS) : [];
  keepAwake("big screen", status !== "finished");
  byId("screen").dataset.phase = status;
  byId("lanes").hidden = runners.length === 0;
  byId("lanes").classList.toggle("two", runners.length > ROWS_A_COLUMN);
  byId("how-to-join").hidden = status === "finished";
  lanes.show(runners);
  redraw(byId("headline"), headline(tournament));
  redraw(byId("count"), isLive ? roundProgress(live) : playerCount(players));
  redraw(byId("news"), lastWinners(live));
  redraw(byId("podium"), podium(tournament));
  const field = status === "between" || status === "finished" ? standingTables : nameList;
  redraw(byId("field"), !cancelled && runners.length === 0 && field());
}

function nameList() {
  const { standings, players } = live.tournament;
  const shown = standings.slice(0, NAMES);
  const names = shown.map(({ player }) =>
    el("li", { class: "ellipsis", translate: "no" }, shownName(player)),
  );
  const nobody = el("p", { class: "empty" }, gettext("Nobody has joined yet."));
  const list = players ? el("ul", { class: "screen-names" }, names) : nobody;
  return [list, andMore(players - shown.length)];
}

function standingTables() {
  const { standings, players } = live.tournament;
  const onPodium = medallists(live.tournament).length;
  const [most, across] = onPodium ? [ROWS_UNDER_PODIUM, 3] : [ROWS, 2];
  const rows = standings.slice(onPodium, onPodium + most);
  const columns = Math.ceil(rows.length / (most / across));
  const height = Math.ceil(rows.length / columns);
  const tables = Array.from({ length: columns }, (_, column) =>
    totalsTable(rows.slice(column * height, (column + 1) * height), 0),
  );
  return [el("div", { class: "screen-tables" }, tables), andMore(players - onPodium - rows.length)];
}

function tick() {
  const { tournament, clock } = live;
  const toGo = isUnderWay(tournament) ? Math.ceil(clock.secondsToGo(tournament)) : 0;
  redraw(byId("countdown"), toGo > 0 && toGo);
  redraw(byId("timing"), toGo <= 0 && timing(tournament, clock));
}

/** @param {number} count */
function andMore(count) {
  const text = ngettext("and %(count)s more player", "and %(count)s more players", count);
  return count > 0 && el("p", { class: "screen-more" }, text);
}

lanes.element.removeAttribute("tabindex");
byId("lanes").append(lanes.element);
everyTick(tick);
update();
live.follow(update, (text) => tell(byId("offline"), text));

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
