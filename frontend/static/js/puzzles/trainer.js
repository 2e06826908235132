/** One puzzle after another: the first try, then the answer, or tries that do not count. */

import { Board } from "../board/board.js";
import { shake } from "../board/effects.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { announce, showFailure, toast } from "../site/announce.js";
import { once } from "../site/once.js";
import { shareLink } from "../site/share.js";
import { playSound, soundOf } from "../site/sound.js";
import { describeStep } from "../table/narration.js";
import { gettext } from "../words/i18n.js";
import { after, allowedMoves, answerTo, beginsWith, verdictOn } from "./goals.js";
import { drawPanel, part, taskOf, whyNotHere } from "./panel.js";

/** @import {Attempt, BrowserReferee, ServerReferee} from "./referees.js" */
/** @import {State} from "./panel.js" */

/** Time to see a failure, and to read each move of the answer. */
const PAUSE_MS = 1800;
/** “Show the answer” appears where “Next puzzle” was, and a double press must not give up. */
const DOUBLE_PRESS_MS = 600;

/** @param {ServerReferee | BrowserReferee} referee @param {string} [id] With none, the next that suits the player. */
export async function train(referee, id) {
  /** @type {State} */
  let state;
  const goal = /[?&]goal=(turn|empty|run)\b/.exec(location.search)?.[1];
  let givingUp = false;
  let pressedNextAt = -Infinity;
  let timer = 0;
  const board = puzzleBoard(part("board"), play);
  const actions = {
    next: once(next),
    answer: askForAnswer,
    again: tryAgain,
    resend: once(report),
    share: () => shareLink(`/puzzles/${state.attempt.puzzle.id}`, taskOf(state.attempt.puzzle)),
  };
  // Each button but Next stays hidden until there is a puzzle.
  for (const [name, action] of Object.entries(actions))
    part(name).addEventListener("click", action);
  addEventListener("online", () => state?.unsent && report());
  try {
    begin(await (id ? referee.open(id) : referee.next(goal)));
  } catch (error) {
    showFailure(error, part("text"));
    part("next").hidden = false;
  }

  async function next() {
    pressedNextAt = performance.now();
    begin(await referee.next(goal));
    board.focus();
  }

  /** @param {Attempt} attempt */
  function begin(attempt) {
    const { moves, unsent } = attempt;
    givingUp = unsent?.giveUp ?? false;
    state = { attempt, phase: "first", moves, answer: [], unsent: Boolean(unsent) };
    history.replaceState(null, "", `/puzzles/${attempt.puzzle.id}${goal ? `?goal=${goal}` : ""}`);
    document.title = document.title.replace(/^.*? · /, `${taskOf(attempt.puzzle)} · `);
    if (attempt.result?.solved === false) showAnswer(0, true);
    else change({});
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    clearTimeout(timer);
    const { attempt, phase, moves } = Object.assign(state, changes);
    const isOpen = phase === "again" || (phase === "first" && !attempt.result && !givingUp);
    board.show(state, isOpen && verdictOn(attempt.puzzle, moves) === null);
    drawPanel(state, (played) => showAnswer(played, false));
  }

  /** @param {string} move */
  function play(move) {
    change({ moves: [...state.moves, move] });
    if (state.phase === "first") report();
  }

  async function report() {
    const [asked, { moves }] = [state, state];
    const isCurrent = () => asked === state && !state.attempt.result;
    let attempt;
    try {
      attempt = await referee.play(state.attempt.puzzle, moves, givingUp);
    } catch (error) {
      if (!isCurrent()) return;
      if (!state.unsent) showFailure(error);
      return change({ unsent: true });
    }
    if (!isCurrent()) return;
    if (attempt.moves.length !== moves.length || !beginsWith(moves, attempt.moves)) {
      toast(gettext("You have already played other moves here, and only the first try counts."));
      return begin(attempt);
    }
    change({ attempt, unsent: false });
    if (attempt.result) conclude(attempt.result.solved);
  }

  /** @param {boolean} solved */
  function conclude(solved) {
    part("next").focus();
    if (givingUp && !solved) return showAnswer(0, true);
    playSound(solved ? "win" : "refuse");
    if (!solved) timer = setTimeout(() => showAnswer(0, true), PAUSE_MS);
  }

  function askForAnswer() {
    if (performance.now() - pressedNextAt < DOUBLE_PRESS_MS) return;
    if (state.attempt.result) return showAnswer(0, true);
    givingUp = true;
    change({});
    report();
  }

  /** @param {number} played @param {boolean} goesOn By itself, to the end. */
  function showAnswer(played, goesOn) {
    const { attempt, answer: known } = state;
    const answer = known.length ? known : (attempt.result?.answer ?? answerTo(attempt.puzzle));
    change({ phase: "answer", answer, moves: answer.slice(0, played) });
    if (goesOn && played < answer.length) {
      timer = setTimeout(() => showAnswer(played + 1, true), PAUSE_MS);
    }
  }

  function tryAgain() {
    change({ phase: "again", moves: [] });
    board.focus();
  }
}

/**
 * Draws a line's position, and hands on only the moves that are allowed.
 * @param {HTMLElement} host @param {(move: string) => void} onMove
 */
function puzzleBoard(host, onMove) {
  const board = new Board(host, { onAttempt: attempt, onRefusal: toast });
  /** @type {{puzzle: Attempt["puzzle"], moves: string[], playable: boolean} | null} */
  let shown = null;
  let drawn = "";

  /** @param {State} state @param {boolean} playable */
  function show({ attempt: { puzzle, result }, phase, moves, answer }, playable) {
    const beneath = result?.beneath;
    const pointAt = phase === "answer" ? answer[moves.length] : undefined;
    // The server's answer to a move mostly changes nothing, and must not disturb a card in the hand.
    const key = JSON.stringify([puzzle.id, moves, beneath, playable, pointAt]);
    if (key === drawn) return;
    const before = shown;
    [drawn, shown] = [key, { puzzle, moves, playable }];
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

  /** @param {import("../board/board.js").Attempt} attempt */
  function attempt({ option, ...gesture }) {
    if (!shown) return;
    const { puzzle, moves, playable } = shown;
    if (playable && option) return onMove(option.move);
    const { view } = after(puzzle, moves);
    const byTheRules = gesture.from === "stock" ? null : whyNot(view, puzzle.rules, gesture);
    shake(board, gesture.from);
    playSound("refuse");
    toast(playable ? (byTheRules ?? whyNotHere(gesture.from)) : gettext("This try is over."));
  }

  return { show, focus: () => board.focus() };
}
