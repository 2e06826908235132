/** One puzzle after another: the first try, then the answer, or tries that do not count. */

import { toast } from "../site/announce.js";
import { once } from "../site/once.js";
import { showFailure } from "../site/show-failure.js";
import { playSound } from "../site/sound.js";
import { gettext } from "../words/i18n.js";
import { answerTo, beginsWith, verdictOn } from "./goals.js";
import { drawPanel, part, taskOf } from "./panel.js";
import { puzzleBoard } from "./puzzle-board.js";

/** @import {Attempt} from "./types.js" */
/** @import {State} from "./panel.js" */

/** Time to see a failure, and to read each move of the answer. */
const PAUSE_MS = 1800;
/** “Show the answer” appears where “Next puzzle” was, and a double press must not give up. */
const DOUBLE_PRESS_MS = 600;

/** @param {import("./types.js").Referee} referee @param {string} [id] With none, the next that suits the player. */
export async function train(referee, id) {
  /** @type {State} */
  let state;
  let givingUp = false;
  let pressedNextAt = -Infinity;
  let timer = 0;
  const board = puzzleBoard(part("board"), play);
  const actions = {
    next: once(next),
    answer: askForAnswer,
    again: tryAgain,
    resend: once(report),
    share,
  };
  // Each button but Next stays hidden until there is a puzzle.
  for (const [name, action] of Object.entries(actions))
    part(name).addEventListener("click", action);
  addEventListener("online", () => state?.unsent && report());
  try {
    begin(await (id ? referee.open(id) : referee.next()));
  } catch (error) {
    showFailure(error, part("text"));
    part("next").hidden = false;
  }

  async function next() {
    pressedNextAt = performance.now();
    begin(await referee.next());
    board.focus();
  }

  /** @param {Attempt} attempt */
  function begin(attempt) {
    const { moves, unsent } = attempt;
    givingUp = unsent?.giveUp ?? false;
    state = { attempt, phase: "first", moves, answer: [], unsent: Boolean(unsent) };
    history.replaceState(null, "", `/puzzles/${attempt.puzzle.id}`);
    document.title = document.title.replace(/^.*? · /, `${taskOf(attempt.puzzle)} · `);
    if (attempt.result?.solved === false) showAnswer(0, true);
    else change({});
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    clearTimeout(timer);
    const { attempt, phase, moves, answer } = Object.assign(state, changes);
    const { puzzle, result } = attempt;
    const isOpen = phase === "again" || (phase === "first" && !result && !givingUp);
    board.show({
      puzzle,
      moves,
      beneath: result?.beneath,
      playable: isOpen && verdictOn(puzzle, moves) === null,
      pointAt: phase === "answer" ? answer[moves.length] : undefined,
    });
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

  async function share() {
    const { puzzle } = state.attempt;
    const { shareLink } = await import("../site/share.js");
    await shareLink(`/puzzles/${puzzle.id}`, taskOf(puzzle));
  }
}
