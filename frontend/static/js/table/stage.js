/** Keeps the board in step with the session and the settings, and turns gestures into moves. */

import { Board } from "../board/board.js";
import { shake } from "../board/effects.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { el } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { gettext } from "../words/i18n.js";
import { isPlayable, whyNotPlayable } from "./session.js";

/** @import {Scene} from "../rules/scene.js" */

const FRAME_MS = 110;

export class Stage {
  #table;
  #host = el("div", { class: "table-board" });
  #waiting = el("p", { class: "table-waiting ornament", role: "status" });
  #drawn = "";
  /** While a finish is shown, the scenes still to draw. @type {Scene[] | null} */
  #frames = null;
  /** @type {(() => void)[]} */
  #afterFrames = [];

  /**
   * @param {import("./table.js").Table} table
   * @param {HTMLElement} surface
   */
  constructor(table, surface) {
    this.#table = table;
    surface.append(this.#host, this.#waiting);
    this.board = new Board(this.#host, {
      onAttempt: (attempt) => this.#attempt(attempt),
      onRefusal: (reason) => table.refuse(reason),
      label: table.title,
    });
    const takeSide = () =>
      table.element.classList.toggle("left-handed", settings.get("leftHanded"));
    settings.subscribe(takeSide, table.signal);
    table.signal.addEventListener("abort", () => this.board.destroy());
    table.watch(({ type }) => type === "change" && this.#update());
    takeSide();
    this.#update();
  }

  get finishing() {
    return this.#frames !== null;
  }

  /** @param {string | null} move */
  hint(move) {
    if (move) this.#table.withdrawRefusal();
    this.board.hint(this.board.scene.options.find((option) => option.move === move) ?? null);
  }

  /**
   * Make every move now and only draw them slowly: leaving the page cannot cost the win.
   * @param {string[]} moves
   */
  finish(moves) {
    const pause = FRAME_MS * settings.get("speed");
    /** @type {Scene[]} */
    const frames = [];
    const drawNext = () => {
      if (this.#table.signal.aborted) return;
      const scene = pause > 0 ? frames.shift() : frames.splice(0).pop();
      if (scene) {
        this.board.show(scene);
        playSound("move");
        setTimeout(drawNext, pause);
      } else {
        this.#frames = null;
        for (const task of this.#afterFrames.splice(0)) task();
      }
    };
    this.#frames = frames;
    for (const move of moves) this.#table.session.play(move);
    drawNext();
  }

  /** Run `task` once the board shows all that has happened so far. @param {() => void} task */
  whenDrawn(task) {
    if (this.finishing) this.#afterFrames.push(task);
    else task();
  }

  #update() {
    const { snapshot } = this.#table.session;
    const { view, rules, last, limitedUndo, connection } = snapshot;
    this.#host.inert = !view;
    this.#waiting.hidden = !!view || connection === "ended";
    if (!view) {
      const waiting = this.#table.options.waitingText ?? gettext("The game has not started yet.");
      this.#waiting.textContent = connection === "online" ? waiting : gettext("Connecting…");
      return;
    }
    const shown = isPlayable(snapshot) ? view : { ...view, legal: [] };
    // Most acknowledgements change nothing, and must not disturb a card in the hand.
    const { columns, foundations, legal } = shown;
    const key = JSON.stringify([columns, foundations, legal.toSorted(), last?.move]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const scene = sceneOf(shown, rules, { last, ranked: limitedUndo });
    if (this.#frames) this.#frames.push(scene);
    else this.board.show(scene);
  }

  /** @param {import("../board/board.js").Attempt} attempt */
  #attempt({ option, ...gesture }) {
    const table = this.#table;
    const { snapshot } = table.session;
    if (this.finishing || !snapshot.view) return;
    if (option) return void table.play(option.move);
    const reason = whyNotPlayable(snapshot) ?? whyNot(snapshot.view, snapshot.rules, gesture);
    if (!reason) return;
    shake(this.board, gesture.from);
    table.refuse(reason);
  }
}
