/** Beside the board, or in a strip above it on a phone: how everyone stands. */

import { namePlace, tellResult } from "../results/result.js";
import { announce, toast } from "../site/announce.js";
import { el } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { shownName } from "../site/shown-name.js";
import { isOver } from "../table/session.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { countsOf, Lanes, tellLeader } from "./lanes.js";
import { foremost, leaderOf } from "./lead.js";

/** @import {Runner} from "./types.js" */

/** Where the lanes are a strip above the board, which has room for only a few. */
const NARROW = matchMedia("(max-width: 75rem)");
const [STRIP_LANES, STRIP_LANES_OF_A_CROWD, MOST_LANES] = [5, 3, 10];

export class Rivals {
  #headline = el("b", { "data-figure": "race-clock" });
  #place = el("span", { "data-figure": "place" });
  #footnote = el("p", { class: "rivals-footnote muted" });
  /** @type {Runner[]} */
  #runners = [];
  #lanes;
  #me;
  #session;

  /**
   * @param {import("../table/table.js").Table} table It must stand in a `.table-page`.
   * @param {string | null} me
   * @param {string} name Of the race or the round.
   */
  constructor(table, me, name) {
    this.#me = me;
    this.#session = table.session;
    this.#lanes = new Lanes(me);
    const head = el("p", { class: "rivals-head" }, this.#headline, this.#place);
    const attributes = { class: "rivals felt", "aria-label": name };
    const panel = el("section", attributes, head, this.#lanes.element, this.#footnote);
    table.element.closest(".table-page")?.append(panel);
    const run = () => announce(this.#inWords());
    table.addAction({ label: gettext("Say how everyone stands"), key: "r", keyOnly: true, run });
  }

  /** @param {string} text */
  setHeadline(text) {
    redraw(this.#headline, text);
  }

  /** @param {Runner[]} runners In order of rank. @param {string} footnote */
  show(runners, footnote) {
    if (runners.length <= MOST_LANES) for (const runner of runners) this.#report(runner);
    this.#runners = runners;
    redraw(this.#place, this.#shortPlace());
    redraw(this.#footnote, footnote);
    const few = runners.length > MOST_LANES ? STRIP_LANES_OF_A_CROWD : STRIP_LANES;
    const shown = foremost(runners, NARROW.matches ? few : MOST_LANES, this.#me);
    this.#lanes.show(shown, !runners.some(({ status }) => status === "playing"));
  }

  /** A place among people says nothing of computers, so it is given only where it cannot mislead. */
  #shortPlace() {
    const place = this.#runners.find(({ player }) => player === this.#me)?.place;
    if (!place) return "";
    if (!place.computers?.length) return namePlace(place);
    if (place.final) return "";
    const leader = leaderOf(this.#runners);
    if (!leader) return pgettext("in a race", "Even");
    return leader.player === this.#me
      ? pgettext("in a race", "Ahead")
      : pgettext("in a race", "Behind");
  }

  /** @param {Runner} runner */
  #report(runner) {
    const { player, status, place, cards_home: home } = runner;
    const before = this.#runners.find((each) => each.player === player);
    if (before?.status !== "playing") return;
    // Once my own game is over, a toast would cover the result's buttons.
    const tell = isOver(this.#session.snapshot) ? announce : toast;
    const name = shownName(runner.player);
    if (player === this.#me) {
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

  #inWords() {
    const lines = this.#runners.map((runner) => {
      const name = shownName(runner.player);
      if (runner.status === "waiting") return `${name}.`;
      const facts = [
        ngettext("%(count)s home", "%(count)s home", runner.cards_home),
        ...countsOf(runner),
        ...(runner.connected === false ? [gettext("Not connected")] : []),
      ];
      return gettext("%(name)s: %(facts)s.", { name, facts: facts.join(", ") });
    });
    const head = [this.#headline, this.#place].map(({ textContent }) => textContent);
    const lead = tellLeader(leaderOf(this.#runners), this.#me);
    return [...head.filter(Boolean).map((text) => `${text}.`), lead, ...lines].join(" ");
  }
}
