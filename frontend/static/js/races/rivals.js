/** Beside the board, or in a strip above it on a phone: how everyone stands. */

import { namePlace } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { announce, toast } from "../site/announce.js";
import { el } from "../site/dom.js";
import { plural } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { isOver } from "../table/session.js";
import { endingBadge, presence } from "./parts.js";

/** @typedef {import("./types.js").Runner} Runner */

export class Rivals {
  #headline = el("b", { "data-figure": "race-clock" });
  #place = el("span", { "data-figure": "place" });
  #list = el("ol", { class: "rivals-list", tabindex: 0, "aria-label": "Standings" });
  #footnote = el("p", { class: "rivals-footnote muted" });
  /** @type {Runner[]} */
  #runners = [];
  #me;
  #session;

  /**
   * @param {import("../table/table.js").Table} table It must stand in a `.table-page`.
   * @param {string | null} me
   */
  constructor(table, me) {
    this.#me = me;
    this.#session = table.session;
    const head = el("p", { class: "rivals-head" }, this.#headline, this.#place);
    const attributes = { class: "rivals felt", "aria-label": "The race" };
    const panel = el("section", attributes, head, this.#list, this.#footnote);
    table.element.closest(".table-page")?.append(panel);
    const run = () => announce(this.#inWords());
    table.addAction({ label: "Say how the race stands", key: "r", keyOnly: true, run });
  }

  /** @param {string} text */
  setHeadline(text) {
    redraw(this.#headline, text);
  }

  /** @param {Runner[]} runners In order of rank. */
  show(runners, footnote = "") {
    for (const runner of runners) this.#reportEnding(runner);
    this.#runners = runners;
    const place = runners.find(({ player }) => player === this.#me)?.place;
    redraw(this.#place, place && namePlace(place));
    redraw(this.#footnote, footnote);
    redraw(
      this.#list,
      runners.map((runner) => this.#row(runner)),
    );
  }

  /** @param {Runner} runner */
  #row(runner) {
    const { player, connected, ghost, cards_home: home } = runner;
    const name = el("span", { class: "rival-name" }, !ghost && presence(connected), player);
    const counts = [
      `${runner.face_down} face down `,
      `${plural(runner.rows_left, "row")} left`,
    ].map((text) => el("span", null, text));
    return el(
      "li",
      { class: player === this.#me ? "rival mine" : "rival", "data-player": player },
      name,
      el("span", { class: "rival-home" }, el("b", null, home), " home"),
      el("progress", { max: DECK_SIZE, value: home, "aria-hidden": true }),
      el("span", { class: "rival-counts" }, endingBadge(runner) || counts),
    );
  }

  /** @param {Runner} runner */
  #reportEnding({ player, status, cards_home: home }) {
    const before = this.#runners.find((runner) => runner.player === player);
    if (player === this.#me || before?.status !== "playing") return;
    // Once my own game is over, a toast would cover the result's buttons.
    const tell = isOver(this.#session.snapshot) ? announce : toast;
    if (status === "won") tell(`${player} has every card home.`);
    if (status === "resigned") tell(`${player} has stopped, with ${plural(home, "card")} home.`);
  }

  #inWords() {
    const lines = this.#runners.map(
      (runner) =>
        `${runner.player}: ${runner.cards_home} home, ${runner.face_down} face down, ` +
        `${plural(runner.rows_left, "row")} left${runner.connected ? "" : ", not connected"}.`,
    );
    return [`${this.#headline.textContent}. ${this.#place.textContent}.`, ...lines].join(" ");
  }
}
