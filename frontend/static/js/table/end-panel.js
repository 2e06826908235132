/** The result, over the final position: the session's own figures, until it is told better. */

import { scoreFigures, tellResult } from "../results/result.js";
import { announce } from "../site/announce.js";
import { closeButton } from "../site/dialog.js";
import { el, setText } from "../site/dom.js";
import { keepOffer } from "../site/keep-offer.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { gettext, ngettext } from "../words/i18n.js";
import { isOver } from "./session.js";

/** @import {EndContent} from "./table.js" */

/** @typedef {import("../results/result.js").Outcome & {score: import("../results/result.js").Score}} Summary */

const CELEBRATION_MS = 2200;

export class EndPanel {
  #table;
  #heading = el("h2", { id: "table-result", class: "ornament", tabindex: -1 });
  #reason = el("p", { class: "table-end-reason", role: "status" });
  #figures = el("dl", { class: "stats" });
  #note = el("p", { class: "help" }, gettext("Moves and time count up to your last card home."));
  /** @type {Partial<Summary>} */
  #told = {};
  #extras = el("div", { class: "table-end-extras" });
  #element = el("section", {
    class: "table-end",
    "aria-labelledby": "table-result",
    hidden: true,
    onkeydown: ({ key }) => key === "Escape" && this.#hide(),
  });
  /** @type {EndContent[]} */
  #contents = [];

  /**
   * @param {import("./table.js").Table} table
   * @param {HTMLElement} surface
   */
  constructor(table, surface) {
    this.#table = table;
    surface.append(this.#element);
    if (table.options.endContent) this.#contents.push(table.options.endContent);
    let known = table.session.snapshot;
    table.watch(() => {
      const [before, now] = [known, table.session.snapshot];
      known = now;
      if (!isOver(now)) this.#element.hidden = true;
      else if (before.status === "playing") table.stage.whenDrawn(() => this.#conclude());
      else if (!isOver(before)) this.#render();
    });
    // Once the table has all its actions.
    if (isOver(known)) queueMicrotask(() => this.#render());
  }

  /** @param {EndContent} content */
  add(content) {
    this.#contents.push(content);
    if (!this.#element.hidden) this.#extras.append(content(this.#table.session.snapshot) ?? "");
  }

  /** What the server says of the game, which may change while this is open. @param {Partial<Summary>} summary */
  tell(summary) {
    const before = this.#heading.textContent;
    this.#told = summary;
    if (this.#element.hidden) return;
    this.#fill();
    if (this.#heading.textContent !== before) announce(this.#heading.textContent ?? "");
  }

  /** Once the server has given it. */
  get score() {
    return this.#told.score;
  }

  show() {
    this.#render();
    this.#heading.focus();
  }

  #conclude() {
    const { status, cardsHome, moves } = this.#table.session.snapshot;
    this.show();
    const home = ngettext("%(count)s card home", "%(count)s cards home", cardsHome);
    announce(`${home}, ${ngettext("%(count)s move", "%(count)s moves", moves)}.`);
    if (status !== "won") return;
    playSound("win");
    this.#table.board.celebrate();
    // On a phone the panel would hide the celebration, so it is seen a little later.
    const unseen = { opacity: 0, pointerEvents: "none" };
    const duration = CELEBRATION_MS * settings.get("speed");
    this.#element.animate([unseen, { ...unseen, offset: 0.85 }, {}], duration);
  }

  #hide() {
    this.#element.hidden = true;
    this.#table.board.focus();
  }

  #render() {
    const { session, toolbar, title } = this.#table;
    const { snapshot } = session;
    const buttons = [
      ["new", gettext("New game"), "button primary"],
      ["restart", gettext("Play it again"), "button"],
    ].map(([id, label, look]) => {
      const action = toolbar.find(id);
      return action && el("button", { class: look, onclick: () => toolbar.run(action) }, label);
    });
    this.#fill();
    this.#extras.replaceChildren(...this.#contents.flatMap((content) => content(snapshot) ?? []));
    this.#element.replaceChildren(
      this.#heading,
      el("p", { class: "muted" }, title),
      this.#reason,
      this.#figures,
      this.#note,
      el("div", { class: "row" }, buttons),
      this.#extras,
      (snapshot.ranked && keepOffer()) || "",
      closeButton(() => this.#hide()),
    );
    this.#element.hidden = false;
  }

  #fill() {
    const { session } = this.#table;
    const { status, ranked, cardsHome, moves } = session.snapshot;
    const score = { cards_home: cardsHome, moves, seconds: session.seconds() };
    const game = { status, score, practice: !ranked, awaited: ranked, ...this.#told };
    const { headline, reason } = tellResult(game);
    this.#heading.textContent = headline;
    setText(this.#reason, reason);
    this.#figures.replaceChildren(...scoreFigures(game.score));
    this.#note.hidden =
      game.score.moves === moves && Math.floor(game.score.seconds) === Math.floor(score.seconds);
  }
}
