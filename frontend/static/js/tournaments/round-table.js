/** A player's table for one round, from the countdown until the standings. */

import { everyTick } from "../contests/clock.js";
import { showCountdown } from "../contests/countdown.js";
import { followResult } from "../contests/follow-result.js";
import { ABOUT_LANES } from "../contests/lanes.js";
import { button, byId } from "../contests/parts.js";
import { Rivals } from "../contests/rivals.js";
import { placeSoFar } from "../results/result.js";
import { STANDARD } from "../rules/profiles.js";
import { toast } from "../site/announce.js";
import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { settings } from "../site/settings.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { isOver } from "../table/session.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { runnersOf } from "./runners.js";
import { isUnderWay } from "./status.js";
import { myResult, roundName, roundProgress } from "./words.js";

const WARNING_SECONDS = 60;
/** How long a finished round's result stays on the table before the standings take over. */
const LINGER_MS = 8000;
const NARROW = matchMedia("(max-width: 62rem)");

export class RoundTable {
  #page = el("div", { class: "table-page" });
  #ending = el("div", { class: "stack race-ending" });
  #wasWarned = false;
  #leaving = 0;
  /** @type {(() => void) | null} */
  #dismissTrouble = null;
  #live;
  #number;
  #closesAt;
  #table;
  #rivals;
  #tellResult;
  #stopTicking;
  #leave;

  /**
   * @param {import("./live.js").Live} live
   * @param {{id: string, terms: import("../sync/online-table.js").Terms}} game
   * @param {() => void} leave Shows the tournament's page instead.
   */
  constructor(live, { id, terms }, leave) {
    const { tournament, clock } = live;
    this.game = id;
    this.#live = live;
    this.#number = tournament.round;
    this.#closesAt = tournament.closes_at;
    this.#leave = leave;
    const title = `${roundName(this.#number)} · ${tournament.name}`;
    const host = el("div", { class: "table-host felt" });
    this.#page.append(el("h1", { class: "visually-hidden" }, title), host);
    byId("tournament").after(this.#page);
    takeOverThePage(true);
    const game = { id, rules: STANDARD, deal: null, title, terms };
    this.#table = mountOnlineTable(host, game, {
      resignLabel: gettext("Finish here"),
      waitingText: gettext("Round %(number)s is about to start.", { number: this.#number }),
      endContent: () => this.#ending,
      actions: [{ label: gettext("Tournament page"), run: leave }],
    });
    this.#tellResult = followResult(this.#table, id);
    this.#rivals = new Rivals(this.#table, live.viewer, {
      label: roundName(this.#number),
      ask: gettext("Say how the round stands"),
    });
    showCountdown(this.#table, () => clock.secondsUntil(tournament.opens_at), startsIn);
    this.#stopTicking = everyTick(() => this.#tick());
    this.update();
  }

  update() {
    const { tournament, round, me } = this.#live;
    const next = button("standings", gettext("See the standings"), this.#leave, "primary");
    if (this.#isRoundOver()) this.#leaving ||= setTimeout(this.#leave, LINGER_MS);
    else this.#noticeExtension(tournament.closes_at);
    if (round?.round !== this.#number) return redraw(this.#ending, next);
    const progress = roundProgress(this.#live);
    const lanes = runnersOf(round, NARROW.matches ? 2 : 8, me.result);
    this.#rivals.show(lanes, `${progress}. ${ABOUT_LANES}`);
    const place = lanes.find(({ player }) => player === me.result?.player)?.place;
    const soFar = [place && placeSoFar(place), progress].filter(Boolean).join(" · ");
    const news = round.final ? myResult(me.result, round.round) : soFar;
    redraw(this.#ending, news && el("p", null, news), el("div", { class: "row" }, next));
    this.#tellResult(null, [round.final, me.result?.void, round.final && me.result?.rank]);
  }

  /** @param {string} text */
  showTrouble(text) {
    this.#dismissTrouble?.();
    // The table speaks for itself when its own connection is in trouble too.
    const isNews = text && this.#table.session.snapshot.connection === "online";
    this.#dismissTrouble = isNews ? this.#table.say({ text, sticky: true }) : null;
  }

  destroy() {
    clearTimeout(this.#leaving);
    this.#stopTicking();
    this.#table.destroy();
    this.#page.remove();
    takeOverThePage(false);
  }

  #isRoundOver() {
    const { tournament } = this.#live;
    return tournament.round !== this.#number || !isUnderWay(tournament);
  }

  /** @param {string | null} closesAt */
  #noticeExtension(closesAt) {
    if (Date.parse(closesAt ?? "") > Date.parse(this.#closesAt ?? "")) {
      toast(gettext("The organiser has extended the round."));
      this.#wasWarned = false;
    }
    this.#closesAt = closesAt;
  }

  #secondsLeft() {
    const { tournament, clock } = this.#live;
    const toGo = Math.max(0, clock.secondsUntil(tournament.opens_at));
    const inRound = clock.secondsUntil(tournament.closes_at) - toGo;
    const onMyClock = 60 * tournament.minutes - this.#table.session.seconds();
    return Math.ceil(tournament.pace === "open" ? Math.min(inRound, onMyClock) : inRound);
  }

  #tick() {
    const isDone = isOver(this.#table.session.snapshot);
    if (this.#isRoundOver() || (isDone && this.#live.tournament.pace === "open")) {
      return this.#rivals.setHeadline(pgettext("race", "Finished"));
    }
    const left = this.#secondsLeft();
    const isLate = left <= WARNING_SECONDS;
    const hidden = settings.get("hideClock") && !isLate;
    this.#rivals.setHeadline(
      hidden ? roundName(this.#number) : gettext("%(time)s left", { time: formatClock(left) }),
    );
    if (left >= WARNING_SECONDS || left <= 0 || isDone || this.#wasWarned) return;
    this.#wasWarned = true;
    toast(ngettext("%(count)s second left.", "%(count)s seconds left.", left));
  }
}

/** @param {boolean} on */
function takeOverThePage(on) {
  byId("tournament").hidden = on;
  document.body.classList.toggle("at-table", on);
}

/** @param {number} seconds */
function startsIn(seconds) {
  return ngettext(
    "The round starts in %(count)s second.",
    "The round starts in %(count)s seconds.",
    seconds,
  );
}
