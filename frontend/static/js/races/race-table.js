/** A racer's own table, from the countdown until they ask for the results. */

import { everyTick } from "../contests/clock.js";
import { showCountdown } from "../contests/countdown.js";
import { followResult } from "../contests/follow-result.js";
import { ABOUT_LANES } from "../contests/lanes.js";
import { button, byId, dealProof, linkButton } from "../contests/parts.js";
import { Rivals } from "../contests/rivals.js";
import { levelsWith } from "../results/computers.js";
import { STANDARD } from "../rules/profiles.js";
import { announce, toast } from "../site/announce.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { settings } from "../site/settings.js";
import { shareLink } from "../site/share.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { isOver } from "../table/session.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { aftermath } from "./aftermath.js";
import { promote } from "./choice.js";
import { END_THE_RACE, endOffer, endRace } from "./early-end.js";
import { namesOf, raceTitle } from "./names.js";
import { nextSteps } from "./next-steps.js";
import { seatOf } from "./parts.js";
import { secondsUntilEnd } from "./who-may-end.js";

/** @typedef {import("./types.js").Race} Race */

const WARNING_SECONDS = 60;

export class RaceTable {
  #page = el("div", { class: "table-page" });
  #news = el("div", { class: "stack", "aria-live": "polite" });
  /** Apart from the news, so that a screen reader does not read out each second of a wait. */
  #endOffer = el("div", { class: "stack" });
  #ending = el("div", { class: "stack race-ending" }, this.#news, this.#endOffer);
  /** Set while the viewer may end the race. @type {(() => void) | null} */
  #removeEndAction = null;
  #wasWarned = false;
  /** @type {(() => void) | null} */
  #dismissTrouble = null;
  #context;
  #table;
  #rivals;
  #tellResult;
  #stopTicking;
  #showResults;

  /**
   * @param {import("./types.js").Context} context
   * @param {string} gameId
   * @param {() => void} showResults
   */
  constructor(context, gameId, showResults) {
    const { race, me, clock } = context;
    const title = raceTitle(race);
    this.#context = { ...context };
    this.#showResults = showResults;
    const host = el("div", { class: "table-host felt" });
    this.#page.append(el("h1", { class: "visually-hidden" }, title), host);
    byId("race").after(this.#page);
    this.#takeOverThePage(true);
    const game = { id: gameId, rules: STANDARD, deal: null, title, terms: race.terms };
    this.#table = mountOnlineTable(host, game, {
      resignLabel: gettext("Finish here"),
      waitingText:
        race.format === "sprint"
          ? gettext("Five minutes to send the most cards home")
          : gettext("The race is about to start"),
      endContent: () => this.#ending,
      actions: [
        { label: gettext("Invite spectators"), run: () => shareLink(race.url, title) },
        {
          label: gettext("Check the deal"),
          order: 1,
          run: () =>
            openDialog({ title: gettext("Check the deal"), body: dealProof(this.#context.race) }),
        },
      ],
    });
    this.#tellResult = followResult(this.#table, gameId);
    this.#rivals = new Rivals(this.#table, me);
    showCountdown(this.#table, () => clock.secondsUntil(race.opens_at));
    this.#stopTicking = everyTick(() => this.#tick());
    this.update(race);
  }

  /** @param {Race} race */
  update(race) {
    const { me, race: before } = this.#context;
    this.#context.race = race;
    const seat = seatOf(race, me);
    this.#tellResult(seat?.place, [race.status, seat?.struck, seat?.held, !seat?.place]);
    const watching = ngettext(
      "%(count)s person is watching.",
      "%(count)s people are watching.",
      race.spectators,
    );
    this.#rivals.show(race.standings, race.spectators ? `${ABOUT_LANES} ${watching}` : ABOUT_LANES);
    const place = seatOf(race, me)?.place;
    if (place?.final) promote(levelsWith(place.computers ?? [], "beaten"));
    if (race.status !== "finished") {
      const rest = race.standings.filter((seat) => seat.status === "playing" && seat.player !== me);
      const text = gettext("Still racing: %(names)s.", { names: namesOf(rest) });
      // With a certain place there is nothing to wait for.
      const leave =
        place?.final && el("div", { class: "row" }, linkButton(gettext("All races"), "/races"));
      return redraw(this.#news, rest.length > 0 && el("p", null, text), leave);
    }
    const news = aftermath(race, me);
    const results = button("results", gettext("Results and replays"), this.#showResults);
    redraw(this.#news, news && el("p", null, el("b", null, news)), nextSteps(race, me, results));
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

  #offerTheEnd() {
    const hasFinished = () => isOver(this.#table.session.snapshot);
    // The offer is in the end panel, which only a player who has finished sees.
    redraw(this.#endOffer, endOffer(this.#context, true));
    const mayEnd = secondsUntilEnd(this.#context) === 0;
    if (mayEnd === (this.#removeEndAction !== null)) return;
    this.#removeEndAction?.();
    const action = {
      label: END_THE_RACE,
      order: -1,
      run: () => endRace(this.#context, hasFinished()),
    };
    this.#removeEndAction = mayEnd ? this.#table.addAction(action) : null;
    if (!mayEnd || !hasFinished()) return;
    announce(gettext("You can end the race now."));
    if (!this.#ending.offsetParent) this.#showEnding();
  }

  #tick() {
    const { race, clock } = this.#context;
    this.#offerTheEnd();
    if (race.status === "finished") return this.#rivals.setHeadline(pgettext("race", "Finished"));
    const from = Math.max(0, clock.secondsUntil(race.opens_at));
    const left = Math.ceil(clock.secondsUntil(race.closes_at) - from);
    const isLate = left <= WARNING_SECONDS;
    const hidden = settings.get("hideClock") && !isLate;
    this.#rivals.setHeadline(
      hidden ? gettext("Racing") : gettext("%(time)s left", { time: formatClock(left) }),
    );
    if (!isLate || left <= 0 || this.#wasWarned) return;
    this.#wasWarned = true;
    toast(ngettext("%(count)s second left.", "%(count)s seconds left.", left));
  }
}
