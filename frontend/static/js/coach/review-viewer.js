/** The board of a review, its controls and its chart, kept on the same move. */

import { Board } from "../board/board.js";
import { replayControls } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";
import { DECK_SIZE } from "../rules/cards.js";
import { sceneOf } from "../rules/scene.js";
import { drawChart } from "../site/chart.js";
import { find } from "../site/dom.js";
import { gettext, pgettext } from "../words/i18n.js";
import { nameMove } from "./words.js";

/**
 * @typedef {{rules: string, deck: string[], prefix?: string[], moves: string[], early?: boolean}} Played
 *   An `early` one is not sealed, so its deck has only the cards that were shown.
 * @typedef {{position: number, line: string[]}} Moment So many of the game's moves, then others.
 * @typedef {{label: string, tone: import("../site/chart.js").Tone}} Badge
 *
 * @typedef {object} Overlay What a view of the review adds to the game.
 * @property {Partial<import("../site/chart.js").ChartSpec>} [chart] By default, cards home.
 * @property {(position: number) => Badge} [badgeAt]
 * @property {(position: number) => string} [noteAt]
 *
 * @typedef {object} Branch Another way on from part of the game.
 * @property {number} position
 * @property {string[]} line
 * @property {string} name
 * @property {string} [next] A move that is only pointed out, at the end.
 */

/** @param {string} name */
export const part = (name) => find(`[data-review="${name}"]`);

export class ReviewViewer {
  #played;
  #board;
  #chart;
  #cardsHome;
  #game;
  #shown;
  /** @type {Branch | null} */
  #branch = null;
  #index = 0;
  /** @type {ReturnType<typeof replayControls> | undefined} */
  #controls;
  /** @type {Overlay} */
  #overlay = {};
  /** Whether the board still shows what it did when the view was chosen. */
  isUntouched = true;

  /** @param {Played} played */
  constructor(played) {
    this.#played = played;
    this.#game = this.#shown = timelineOf(played);
    const label = gettext("The game under review");
    this.#board = new Board(part("board"), { interactive: false, label });
    this.#board.configure({ numbered: true });
    this.#cardsHome = cardsHomeChart(this.#game);
    this.#chart = drawChart(part("chart"), {
      ...this.#cardsHome,
      type: "step",
      x: { label: pgettext("noun", "Move"), min: 0 },
      height: 170,
      onSelect: (position) => this.goTo(position),
    });
    this.#follow(null, played.moves.length);
    this.isUntouched = true;
  }

  /** What is on the board. @returns {Moment} */
  get moment() {
    const position = Math.min(this.#index, this.#branch?.position ?? Infinity);
    return { position, line: this.#branch?.line.slice(0, this.#index - position) ?? [] };
  }

  /** @param {Overlay} overlay */
  overlay(overlay) {
    this.#overlay = overlay;
    this.#chart.update({ ...this.#cardsHome, ...overlay.chart });
    this.#label();
  }

  /** @param {number} index How many of the game's moves have been made. */
  positionAt(index) {
    return this.#game.frames[index].position;
  }

  /** @param {number} position */
  goTo(position) {
    if (this.#branch) this.#follow(null, position);
    else this.#controls?.seek(position);
  }

  /** Shows a position with one of its moves marked. @param {number} position @param {string} move @param {string} caption */
  pointOut(position, move, caption) {
    this.goTo(position);
    this.#mark(move, caption);
  }

  /** @param {Branch} branch */
  play(branch) {
    this.#follow(branch, branch.position);
    this.#controls?.play();
  }

  /** @param {Branch | null} branch @param {number} index */
  #follow(branch, index) {
    const moves = branch && [...this.#played.moves.slice(0, branch.position), ...branch.line];
    const timeline = moves ? timelineOf({ ...this.#played, moves }) : this.#game;
    this.#branch = branch;
    this.#shown = timeline;
    this.#controls?.destroy();
    this.#controls = replayControls(part("controls"), {
      times: timeline.times,
      timed: false,
      look: "",
      index,
      describe: (at) => `${gettext("Move %(move)s.", { move: at })} ${timeline.describe(at)}`,
      onChange: (at) => this.#show(at),
    });
  }

  /** @param {number} index */
  #show(index) {
    const { frames } = this.#shown;
    this.#index = index;
    this.isUntouched = false;
    this.#board.hint(null);
    this.#board.show(this.#shown.sceneAt(index));
    this.#chart.select(this.#branch ? null : index);
    part("caption").textContent = this.#caption();
    part("carry-on").hidden = this.#played.early || frames[index].cardsHome === DECK_SIZE;
    this.#label();
    const next = index === frames.length - 1 && this.#branch?.next;
    if (next) {
      const value = nameMove(frames[index].position, next);
      this.#mark(next, gettext("%(label)s: %(value)s", { label: pgettext("move", "Next"), value }));
    }
  }

  /** @param {string} move @param {string} caption */
  #mark(move, caption) {
    const { view, rules } = this.#shown.frames[this.#index].position;
    this.#board.hint(sceneOf(view, rules).options.find((option) => option.move === move) ?? null);
    part("caption").textContent = caption;
    part("note").textContent = "";
  }

  #caption() {
    const { frames, hasPrefix } = this.#shown;
    const move = frames[this.#index].action?.move;
    if (move) return `${this.#index}. ${nameMove(frames[this.#index - 1].position, move)}`;
    return hasPrefix ? gettext("The start") : gettext("The deal");
  }

  #label() {
    const { badgeAt, noteAt } = this.#overlay;
    const branch = this.#branch;
    const said = branch ? { label: branch.name, tone: "good" } : badgeAt?.(this.#index);
    const badge = part("verdict");
    badge.hidden = !said;
    badge.textContent = said?.label ?? "";
    badge.classList.toggle("success", said?.tone === "good");
    badge.classList.toggle("error", said?.tone === "bad");
    part("note").textContent = (!branch && noteAt?.(this.#index)) || "";
  }
}

/** It names every part of a chart that an overlay may set. @param {Timeline} game */
function cardsHomeChart({ frames }) {
  const name = gettext("Cards home");
  /** @type {[number, number][]} */
  const points = frames.map(({ cardsHome }, index) => [index, cardsHome]);
  return {
    label: gettext("Cards home along the game, and where it could be won"),
    y: { label: name, min: 0, max: DECK_SIZE, ticks: [0, DECK_SIZE / 2, DECK_SIZE] },
    series: [{ name, points }],
    bands: [],
    markers: [],
    strokes: [],
    noteAt: undefined,
  };
}

/** @param {Played} played */
function timelineOf({ rules, deck, prefix, moves }) {
  const type = /** @type {const} */ ("move");
  const actions = moves.map((move, i) => ({ type, move, seconds: i + 1 }));
  return new Timeline({ rules, deck, prefix, actions });
}
