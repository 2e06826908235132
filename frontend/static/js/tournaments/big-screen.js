/** What a projector shows. It is told only counts, so it can never show a card. */

import { everyTick } from "../contests/clock.js";
import { Lanes } from "../contests/lanes.js";
import { foremost } from "../contests/lead.js";
import { byId } from "../contests/parts.js";
import { el } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { shownName } from "../site/shown-name.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext, ngettext } from "../words/i18n.js";
import { podium } from "./podium.js";
import { isUnderWay, runnersOf } from "./status.js";
import { totalsTable } from "./tables.js";
import * as words from "./words.js";

/** As many as can be read across a room. */
const [NAMES, ROWS, ROWS_UNDER_PODIUM] = [24, 16, 12];
const ROWS_A_COLUMN = 8;

export class BigScreen {
  #lanes = new Lanes(null);
  #live;

  /** @param {import("./live.js").Live} live */
  constructor(live) {
    this.#live = live;
    this.#lanes.element.removeAttribute("tabindex");
    byId("lanes").append(this.#lanes.element);
    everyTick(() => this.#tick());
  }

  update() {
    const { tournament, round } = this.#live;
    const { status, players, cancelled } = tournament;
    const isLive = isUnderWay(tournament) && round?.round === tournament.round;
    const runners = isLive && round ? foremost(runnersOf(round), ROWS) : [];
    keepAwake("big screen", status !== "finished");
    byId("screen").dataset.phase = status;
    byId("lanes").hidden = runners.length === 0;
    byId("lanes").classList.toggle("two", runners.length > ROWS_A_COLUMN);
    byId("how-to-join").hidden = status === "finished";
    this.#lanes.show(runners);
    redraw(byId("headline"), words.headline(tournament));
    redraw(byId("count"), isLive ? words.roundProgress(this.#live) : words.playerCount(players));
    redraw(byId("news"), words.lastWinners(this.#live));
    redraw(byId("podium"), podium(tournament));
    if (cancelled || runners.length > 0) redraw(byId("field"));
    else
      redraw(
        byId("field"),
        status === "between" || status === "finished" ? this.#standings() : this.#names(),
      );
  }

  #names() {
    const { standings, players } = this.#live.tournament;
    const shown = standings.slice(0, NAMES);
    const names = shown.map(({ player }) => el("li", { translate: "no" }, shownName(player)));
    const nobody = el("p", { class: "empty" }, gettext("Nobody has joined yet."));
    const list = players ? el("ul", { class: "screen-names" }, names) : nobody;
    return [list, andMore(players - shown.length)];
  }

  #standings() {
    const { standings, players, status } = this.#live.tournament;
    const onPodium = standings.filter(
      ({ rank, points }) => status === "finished" && rank !== null && rank <= 3 && points > 0,
    ).length;
    const [most, across] = onPodium ? [ROWS_UNDER_PODIUM, 3] : [ROWS, 2];
    const rows = standings.slice(onPodium, onPodium + most);
    const columns = Math.ceil(rows.length / (most / across));
    const height = Math.ceil(rows.length / columns);
    const tables = Array.from({ length: columns }, (_, column) =>
      totalsTable(rows.slice(column * height, (column + 1) * height), 0),
    );
    return [
      el("div", { class: "screen-tables" }, tables),
      andMore(players - onPodium - rows.length),
    ];
  }

  #tick() {
    const { tournament, clock } = this.#live;
    const toGo = isUnderWay(tournament) ? Math.ceil(clock.secondsToGo(tournament)) : 0;
    const timing = words.timing(tournament, clock);
    redraw(byId("countdown"), toGo > 0 && toGo);
    redraw(byId("timing"), toGo <= 0 && timing);
  }
}

/** @param {number} count */
function andMore(count) {
  const text = ngettext("and %(count)s more player", "and %(count)s more players", count);
  return count > 0 && el("p", { class: "screen-more" }, text);
}
