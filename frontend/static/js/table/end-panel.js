/** The result, over the final position. It reports what the session has already recorded. */

import { DECK_SIZE } from "../rules/cards.js";
import { announce } from "../site/announce.js";
import { el } from "../site/dom.js";
import { formatClock, formatNumber, plural } from "../site/format.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { isOver } from "./session.js";

/** @typedef {import("./table.js").EndContent} EndContent */

const CELEBRATION_MS = 2200;

export class EndPanel {
  #table;
  #heading = el("h2", { id: "table-result", class: "ornament", tabindex: -1 });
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

  show() {
    this.#render();
    this.#heading.focus();
  }

  #conclude() {
    const { status, cardsHome, moves } = this.#table.session.snapshot;
    this.show();
    announce(`${plural(cardsHome, "card")} home, ${plural(moves, "move")}.`);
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
    const figures = [
      ["Cards home", `${snapshot.cardsHome}/${DECK_SIZE}`],
      ["Moves", formatNumber(snapshot.moves)],
      ["Time", formatClock(session.seconds())],
    ].map(([name, value]) => el("div", null, el("dt", null, name), el("dd", null, value)));
    const buttons = [
      ["new", "New game", "button primary"],
      ["restart", "Play it again", "button"],
    ].map(([id, label, look]) => {
      const action = toolbar.find(id);
      return action && el("button", { class: look, onclick: () => toolbar.run(action) }, label);
    });
    const close = { class: "button quiet", "aria-label": "Close", onclick: () => this.#hide() };
    this.#heading.textContent = headline(snapshot);
    this.#extras.replaceChildren(...this.#contents.flatMap((content) => content(snapshot) ?? []));
    this.#element.replaceChildren(
      this.#heading,
      el("p", { class: "muted" }, title),
      el("dl", { class: "stats" }, figures),
      el("div", { class: "row" }, buttons),
      this.#extras,
      el("button", close, "×"),
    );
    this.#element.hidden = false;
  }
}

/** @param {import("./session.js").Snapshot} snapshot */
function headline({ status, ranked, cardsHome }) {
  if (status === "won") return "You won!";
  if (status === "closed") return "Time is up";
  return ranked ? `${plural(cardsHome, "card")} home` : "Game over";
}
