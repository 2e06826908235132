/** The board of a puzzle: draws a line's position, and hands on only the moves that are allowed. */

import { Board } from "../board/board.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { announce, toast } from "../site/announce.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { describeStep } from "../table/narration.js";
import { gettext } from "../words/i18n.js";
import { after, allowedMoves } from "./goals.js";
import { whyNotHere } from "./words.js";

/**
 * @typedef {object} Showing
 * @property {import("./types.js").Puzzle} puzzle
 * @property {string[]} moves
 * @property {string[]} [beneath]
 * @property {boolean} playable
 * @property {string} [pointAt] A move to point out.
 */

export class PuzzleBoard {
  #board;
  /** @type {Showing | null} */
  #showing = null;
  #drawn = "";
  #onMove;

  /** @param {HTMLElement} host @param {(move: string) => void} onMove */
  constructor(host, onMove) {
    this.#onMove = onMove;
    this.#board = new Board(host, {
      onAttempt: (attempt) => this.#attempt(attempt),
      onRefusal: toast,
    });
    const configure = () =>
      this.#board.configure({ ...settings.all(), largePrint: settings.get("deck") === "large" });
    settings.subscribe(configure);
    configure();
  }

  /** @param {Showing} showing */
  show(showing) {
    const { puzzle, moves, beneath, playable, pointAt } = showing;
    // The server's answer to a move mostly changes nothing, and must not disturb a card in the hand.
    const key = JSON.stringify([puzzle.id, moves, beneath, playable, pointAt]);
    if (key === this.#drawn) return;
    const before = this.#showing;
    [this.#drawn, this.#showing] = [key, showing];
    const { view, step } = after(puzzle, moves, beneath);
    const legal = playable ? allowedMoves(puzzle, view) : pointAt ? [pointAt] : [];
    const scene = sceneOf({ ...view, legal }, puzzle.rules, { last: step });
    // One tap never makes a move that cannot be undone, and here none can.
    for (const option of scene.options) option.obvious = false;
    this.#board.hint(null);
    this.#board.show(scene);
    if (pointAt) this.#board.hint(scene.options[0]);
    if (step && before?.puzzle.id === puzzle.id && before.moves.length === moves.length - 1) {
      playSound(step.turned ? "flip" : step.move.includes("-t") ? "move" : "home");
      if (before.playable) announce(describeStep(after(puzzle, before.moves).view, view, step));
    }
  }

  focus() {
    this.#board.focus();
  }

  /** @param {import("../board/board.js").Attempt} attempt */
  #attempt({ option, ...gesture }) {
    if (!this.#showing) return;
    const { puzzle, moves, playable } = this.#showing;
    if (playable && option) return this.#onMove(option.move);
    const { view } = after(puzzle, moves);
    const byTheRules = gesture.from === "stock" ? null : whyNot(view, puzzle.rules, gesture);
    this.#board.shake(gesture.from);
    playSound("refuse");
    toast(playable ? (byTheRules ?? whyNotHere(gesture.from)) : gettext("This try is over."));
  }
}
