/** A racer's own table, from the countdown until they ask for the results. */

import { everyTick } from "../contests/clock.js";
import { followResult } from "../contests/follow-result.js";
import { STANDARD } from "../rules/profiles.js";
import { toast } from "../site/announce.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { formatClock, plural } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { settings } from "../site/settings.js";
import { shareLink } from "../site/share.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { isOver } from "../table/session.js";
import { showCountdown } from "./countdown.js";
import { aftermath, nextSteps } from "./outcome.js";
import { button, byId, dealProof, listNames, seatOf } from "./parts.js";
import { Rivals } from "./rivals.js";

/** @typedef {import("./types.js").Race} Race */

const WARNING_SECONDS = 60;

export class RaceTable {
  #page = el("div", { class: "table-page" });
  #ending = el("div", { class: "stack race-ending", "aria-live": "polite" });
  #wasWarned = false;
  /** @type {(() => void) | null} */
  #dismissTrouble = null;
  #context;
  #table;
  #rivals;
  #refreshResult;
  #stopTicking;
  #showResults;

  /**
   * @param {import("./types.js").Context} context
   * @param {string} gameId
   * @param {() => void} showResults
   */
  constructor(context, gameId, showResults) {
    const { race, me, terms, clock } = context;
    this.#context = { ...context };
    this.#showResults = showResults;
    const host = el("div", { class: "table-host felt" });
    this.#page.append(el("h1", { class: "visually-hidden" }, race.title), host);
    byId("race").after(this.#page);
    this.#takeOverThePage(true);
    const game = { id: gameId, rules: STANDARD, deal: null, title: race.title, terms };
    this.#table = mountOnlineTable(host, game, {
      resignLabel: "Finish here",
      waitingText: "The race is about to start",
      endContent: () => this.#ending,
      actions: [
        { label: "Invite spectators", run: () => shareLink(race.url, race.title) },
        {
          label: "Check the deal",
          run: () => openDialog({ title: "Check the deal", body: dealProof(this.#context.race) }),
        },
      ],
    });
    this.#refreshResult = followResult(this.#table, gameId);
    this.#rivals = new Rivals(this.#table, me);
    showCountdown(this.#table, () => clock.secondsUntil(race.opens_at));
    this.#stopTicking = everyTick(() => this.#tick());
    this.update(race);
  }

  /** @param {Race} race */
  update(race) {
    const { me, race: before } = this.#context;
    this.#context.race = race;
    const [was, now] = [before, race].map((state) => JSON.stringify(seatOf(state, me)?.place));
    if (was !== now) this.#refreshResult();
    this.#rivals.show(race.standings, race.spectators ? `${race.spectators} watching` : "");
    if (race.status !== "finished") {
      const rest = race.standings.filter((seat) => seat.status === "playing" && seat.player !== me);
      const names = listNames(rest.map(({ player }) => player));
      return redraw(this.#ending, names && el("p", null, `Still racing: ${names}.`));
    }
    const news = aftermath(race, me);
    const results = button("results", "Results and replays", this.#showResults);
    redraw(this.#ending, news && el("p", null, el("b", null, news)), nextSteps(race, me, results));
    // They may have closed the panel to look at their cards while they waited.
    if (before.status !== "finished" && !this.#ending.offsetParent) this.#showEnding();
  }

  /** @param {string} text */
  showTrouble(text) {
    this.#dismissTrouble?.();
    // The table speaks for itself when its own connection is in trouble too.
    const isNews = text && !["offline", "ended"].includes(this.#table.session.snapshot.connection);
    this.#dismissTrouble = isNews ? this.#table.say({ text, sticky: true }) : null;
  }

  destroy() {
    this.#stopTicking();
    this.#table.destroy();
    this.#page.remove();
    this.#takeOverThePage(false);
  }

  #showEnding() {
    const { session, endPanel, stage } = this.#table;
    if (isOver(session.snapshot) && !stage.finishing) endPanel.show();
  }

  /** @param {boolean} on */
  #takeOverThePage(on) {
    byId("race").hidden = on;
    document.body.classList.toggle("at-table", on);
  }

  #tick() {
    const { race, clock } = this.#context;
    if (race.status === "finished") return this.#rivals.setHeadline("Finished");
    const from = Math.max(0, clock.secondsUntil(race.opens_at));
    const left = Math.ceil(clock.secondsUntil(race.closes_at) - from);
    const isLate = left <= WARNING_SECONDS;
    const hidden = settings.get("hideClock") && !isLate;
    this.#rivals.setHeadline(hidden ? "Racing" : `${formatClock(left)} left`);
    if (!isLate || left <= 0 || this.#wasWarned) return;
    this.#wasWarned = true;
    toast(`${plural(left, "second")} left.`);
  }
}
