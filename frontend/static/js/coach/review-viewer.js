/** The board of a review, its controls and its chart, kept on the same move. */

import { ReplayControls } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";
import { viewerBoard } from "../replay/viewer.js";
import { DECK_SIZE } from "../rules/cards.js";
import { sceneOf } from "../rules/scene.js";
import { drawChart } from "../site/chart.js";
import { gettext, pgettext } from "../words/i18n.js";
import { bandsOf, nameMove, VERDICTS } from "./findings.js";

/** @typedef {{rules: string, deck: string[], prefix?: string[], moves: string[]}} Played */

export class ReviewViewer {
  #played;
  #part;
  #board;
  #chart;
  #game;
  /** The game, or the solver's way on from part of it. */
  #shown;
  /** @type {ReplayControls | undefined} */
  #controls;
  /** @type {import("./findings.js").Verdict[]} */
  #verdicts = [];

  /** @param {(name: string) => HTMLElement} part @param {Played} played */
  constructor(part, played) {
    this.#played = played;
    this.#part = part;
    this.#game = this.#shown = timelineOf(played);
    this.#board = viewerBoard(part("board"), gettext("The game under review"), { numbered: true });
    this.#chart = drawChart(part("chart"), {
      type: "step",
      label: gettext("Cards home along the game, and where it could be won"),
      x: { label: pgettext("noun", "Move"), min: 0 },
      y: {
        label: gettext("Cards home"),
        min: 0,
        max: DECK_SIZE,
        ticks: [0, DECK_SIZE / 2, DECK_SIZE],
      },
      series: [
        { name: gettext("Cards home"), points: this.#game.frames.map((f, i) => [i, f.cardsHome]) },
      ],
      height: 170,
      onSelect: (position) => this.goTo(position),
    });
    this.#follow(this.#game, played.moves.length);
  }

  /** Whether the board is still on the last position, where it began. */
  get isAtEnd() {
    return this.#shown === this.#game && this.#controls?.index === this.#played.moves.length;
  }

  /** @param {import("./findings.js").Review} review */
  showFindings({ verdicts, mistake }) {
    this.#verdicts = verdicts;
    const label = mistake?.proved ? gettext("Losing move") : gettext("Turning point");
    const markers = mistake ? [{ x: mistake.position + 1, label }] : [];
    this.#chart.update({ bands: bandsOf(verdicts), markers });
    this.#label(this.#controls?.index ?? 0);
  }

  /** @param {number} index How many of the game's moves have been made. */
  positionAt(index) {
    return this.#game.frames[index].position;
  }

  /** @param {number} position */
  goTo(position) {
    if (this.#shown === this.#game) this.#controls?.seek(position);
    else this.#follow(this.#game, position);
  }

  /** Shows a position with one of its moves marked. @param {number} position @param {string} move @param {string} caption */
  pointOut(position, move, caption) {
    this.goTo(position);
    const { view, rules } = this.#game.frames[position].position;
    this.#board.hint(sceneOf(view, rules).options.find((option) => option.move === move) ?? null);
    this.#part("caption").textContent = caption;
  }

  /** @param {number} position @param {string[]} line */
  playWin(position, line) {
    const moves = [...this.#played.moves.slice(0, position), ...line];
    this.#follow(timelineOf({ ...this.#played, moves }), position);
    this.#controls?.play();
  }

  /** @param {Timeline} timeline @param {number} index */
  #follow(timeline, index) {
    this.#shown = timeline;
    this.#controls?.destroy();
    this.#controls = new ReplayControls(this.#part("controls"), {
      times: timeline.times,
      timed: false,
      index,
      describe: (at) => `${gettext("Move %(move)s.", { move: at })} ${timeline.describe(at)}`,
      onChange: (at) => {
        this.#board.hint(null);
        this.#board.show(timeline.sceneAt(at));
        this.#chart.select(timeline === this.#game ? at : null);
        this.#part("caption").textContent = this.#caption(at);
        this.#label(at);
      },
    });
  }

  /** @param {number} index */
  #caption(index) {
    const { frames } = this.#shown;
    const move = frames[index].action?.move;
    if (move) return `${index}. ${nameMove(frames[index - 1].position, move)}`;
    return this.#shown.hasPrefix ? gettext("The start") : gettext("The deal");
  }

  /** @param {number} index */
  #label(index) {
    const badge = this.#part("verdict");
    const verdict = this.#shown === this.#game ? this.#verdicts[index] : "winnable";
    badge.hidden = !verdict;
    if (!verdict) return;
    badge.textContent =
      this.#shown === this.#game ? VERDICTS[verdict].label : gettext("The solver’s win");
    badge.classList.toggle("success", verdict === "winnable");
    badge.classList.toggle("error", verdict === "lost");
  }
}

/** @param {Played} played */
function timelineOf({ rules, deck, prefix, moves }) {
  const type = /** @type {const} */ ("move");
  return new Timeline({
    rules,
    deck,
    prefix,
    actions: moves.map((move, i) => ({ type, move, seconds: i + 1 })),
  });
}
