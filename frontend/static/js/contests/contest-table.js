/** A player's table in a race or a round: the countdown, the rivals, the clock and the end panel. */

import { STANDARD } from "../rules/profiles.js";
import { announce, toast } from "../site/announce.js";
import { byId, el, redraw } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { isOver } from "../table/session.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { everyTick, timeLeft } from "./clock.js";
import { followResult } from "./follow-result.js";
import { tell } from "./parts.js";
import { addRivals } from "./rivals.js";

/** @import {Table, TableOptions} from "../table/table.js" */

/**
 * @typedef {import("./clock.js").Times & Facts} Round
 *
 * @typedef {object} Facts
 * @property {boolean} isOver
 * @property {string | null} endsAt When it may be ended without those who make no move.
 * @property {boolean} isStruck The viewer's own game.
 * @property {number} [ownMinutes] Each player's time, in a round where each starts their own clock.
 */

const WARNING_SECONDS = 60;
const IDLE_WARNING_SECONDS = 30;
const NOTICES = {
  struck: gettext("Your game has been struck, so it will not count. You can still play it out."),
  idle: gettext("Are you still there? Make a move soon, or your game may be stopped as it stands."),
  paused: gettext("The server was away. You get that time back."),
};

export class ContestTable {
  /** What the end panel shows below the result. */
  ending = el("div", { class: "stack tight race-ending" });
  /** Each notice has its own speaker. @type {Record<string, ReturnType<Table["speaker"]>>} */
  #notices = {};
  #wasWarned = false;
  #clock;
  #round;
  #name;

  /**
   * @param {HTMLElement} page It is hidden for as long as the table is up.
   * @param {{id: string, title: string, terms: import("../sync/online-table.js").Terms}} game
   * @param {{me: string | null, clock: import("./clock.js").ServerClock, round: Round, name: string}} contest
   * @param {TableOptions} options
   */
  constructor(page, game, { me, clock, round, name }, options) {
    this.#clock = clock;
    this.#round = round;
    this.#name = name;
    const host = el("div", { class: "table-host felt" });
    const heading = el("h1", { class: "visually-hidden" }, game.title);
    const element = el("div", { class: "table-page" }, heading, host);
    page.after(element);
    page.hidden = true;
    document.body.classList.add("at-table");
    this.table = mountOnlineTable(
      host,
      { ...game, rules: STANDARD, deal: null },
      { resignLabel: gettext("Finish here"), endContent: () => this.ending, ...options },
    );
    this.table.signal.addEventListener("abort", () => {
      element.remove();
      page.hidden = false;
      document.body.classList.remove("at-table");
    });
    this.tellResult = followResult(this.table, game.id);
    this.rivals = addRivals(this.table, me, name);
    this.#countDown();
    everyTick(() => this.#tick(), this.table.signal);
  }

  get hasFinished() {
    return isOver(this.table.session.snapshot);
  }

  /** @param {Round} round */
  show(round) {
    const [before, hadLeft] = [this.#round, this.#secondsLeft()];
    this.#round = round;
    if (round.isOver || this.hasFinished || round.closes_at === before.closes_at) return;
    this.#wasWarned = false;
    if (round.resumes_at !== before.resumes_at) this.#countDown();
    // A later deadline gives nothing to a player whose own clock runs out first.
    else if (this.#secondsLeft() > hadLeft + 1)
      toast(gettext("The organiser has extended the round."));
  }

  /** @param {string} text Why the standings have stopped coming, or nothing. */
  showTrouble(text) {
    // The table speaks for itself when its own connection is in trouble too.
    const { connection } = this.table.session.snapshot;
    this.#notify("trouble", !["offline", "ended"].includes(connection) && text);
  }

  /** Opens the end panel again, as the player may have closed it to look at their cards. */
  showEnding() {
    const { endPanel, stage } = this.table;
    if (this.hasFinished && !stage.finishing && !this.ending.offsetParent) endPanel.show();
  }

  #countDown() {
    const secondsToGo = () => this.#clock.secondsToGo(this.#round);
    showCountdown(this.table, secondsToGo, this.#round.resumes_at !== null);
  }

  #secondsLeft() {
    const own = 60 * (this.#round.ownMinutes ?? Infinity) - this.table.session.seconds();
    return Math.min(this.#clock.secondsLeft(this.#round), own);
  }

  /** @param {string} name @param {string | false} text Without one, the notice is taken down. */
  #notify(name, text) {
    this.#notices[name] ??= this.table.speaker();
    this.#notices[name](text ? { text, sticky: true } : null);
  }

  #tick() {
    const { isOver: roundIsOver, isStruck, endsAt, ownMinutes, resumes_at: resumes } = this.#round;
    const plays = !this.hasFinished;
    const isIdle = endsAt !== null && this.#clock.secondsUntil(endsAt) <= IDLE_WARNING_SECONDS;
    this.#notify("struck", plays && isStruck && NOTICES.struck);
    this.#notify("idle", plays && isIdle && NOTICES.idle);
    this.#notify("paused", plays && this.#clock.secondsUntil(resumes) > 0 && NOTICES.paused);
    if (roundIsOver || (ownMinutes && !plays)) {
      return this.rivals.setHeadline(pgettext("race", "Finished"));
    }
    const left = Math.ceil(this.#secondsLeft());
    const isLate = left < WARNING_SECONDS;
    this.rivals.setHeadline(settings.get("hideClock") && !isLate ? this.#name : timeLeft(left));
    if (!isLate || left <= 0 || !plays || this.#wasWarned) return;
    this.#wasWarned = true;
    toast(ngettext("%(count)s second left.", "%(count)s seconds left.", left));
  }
}

/** Shows the text on the page, and at its table if one is up. @param {string} text @param {ContestTable | null} table */
export function showTrouble(text, table) {
  tell(byId("offline"), text);
  table?.showTrouble(text);
  // The standings beside the table fade while they may be out of date.
  document.body.toggleAttribute("data-race-offline", text !== "");
}

/**
 * Shows the seconds before the cards appear, or before play goes on after an outage.
 * @param {Table} table
 * @param {() => number} secondsToGo
 * @param {boolean} [resumes] Otherwise it ends when the server sends the cards.
 */
export function showCountdown(table, secondsToGo, resumes = false) {
  if (secondsToGo() <= 0) return;
  const number = el("p", { class: "race-countdown", role: "timer" });
  const whole = () => Math.max(1, Math.ceil(secondsToGo()));
  table.element.querySelector(".table-surface")?.append(number);
  const wait = whole();
  announce(ngettext("Play starts in %(count)s second.", "Play starts in %(count)s seconds.", wait));
  const counting = new AbortController();
  table.signal.addEventListener("abort", () => counting.abort());
  // The cards come with a message, and the number must not wait for the next tick to go.
  const unwatch = table.watch(tick);
  everyTick(tick, counting.signal);

  function tick() {
    if (resumes ? secondsToGo() > 0 : !table.session.snapshot.view) return redraw(number, whole());
    unwatch();
    counting.abort();
    number.remove();
    announce(gettext("Go."));
    playSound("deal");
    table.board.focus();
  }
}
