/** The board of a puzzle: draws a line's position, and hands on only the moves that are allowed. */

import { Board } from "../board/board.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { announce, toast } from "../site/announce.js";
import { playSound, soundOf } from "../site/sound.js";
import { describeStep } from "../table/narration.js";
import { gettext } from "../words/i18n.js";
import { after, allowedMoves } from "./goals.js";
import { whyNotHere } from "./panel.js";

/**
 * @typedef {object} Showing
 * @property {import("./types.js").Puzzle} puzzle
 * @property {string[]} moves
 * @property {string[]} [beneath]
 * @property {boolean} playable
 * @property {string} [pointAt] A move to point out.
 */

/** @param {HTMLElement} host @param {(move: string) => void} onMove */
export function puzzleBoard(host, onMove) {
  const board = new Board(host, { onAttempt: attempt, onRefusal: toast });
  /** @type {Showing | null} */
  let shown = null;
  let drawn = "";

  /** @param {Showing} showing */
  function show(showing) {
    const { puzzle, moves, beneath, playable, pointAt } = showing;
    // The server's answer to a move mostly changes nothing, and must not disturb a card in the hand.
    const key = JSON.stringify([puzzle.id, moves, beneath, playable, pointAt]);
    if (key === drawn) return;
    const before = shown;
    [drawn, shown] = [key, showing];
    const { view, step } = after(puzzle, moves, beneath);
    const legal = playable ? allowedMoves(puzzle, view) : pointAt ? [pointAt] : [];
    const scene = sceneOf({ ...view, legal }, puzzle.rules, { last: step });
    // One tap never makes a move that cannot be undone, and here none can.
    for (const option of scene.options) option.obvious = false;
    board.hint(null);
    board.show(scene);
    if (pointAt) board.hint(scene.options[0]);
    if (step && before?.puzzle.id === puzzle.id && before.moves.length === moves.length - 1) {
      playSound(step.turned ? "flip" : soundOf(step));
      if (before.playable) announce(describeStep(after(puzzle, before.moves).view, view, step));
    }
  }

  /** @param {import("../board/types.js").Attempt} attempt */
  function attempt({ option, ...gesture }) {
    if (!shown) return;
    const { puzzle, moves, playable } = shown;
    if (playable && option) return onMove(option.move);
    const { view } = after(puzzle, moves);
    const byTheRules = gesture.from === "stock" ? null : whyNot(view, puzzle.rules, gesture);
    board.shake(gesture.from);
    playSound("refuse");
    toast(playable ? (byTheRules ?? whyNotHere(gesture.from)) : gettext("This try is over."));
  }

  return { show, focus: () => board.focus() };
}
