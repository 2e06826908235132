/** One puzzle after another: the first try, then the answer, or tries that do not count. */

import { toast } from "../site/announce.js";
import { once } from "../site/once.js";
import { showFailure } from "../site/show-failure.js";
import { playSound } from "../site/sound.js";
import { gettext } from "../words/i18n.js";
import { beginsWith, verdictOn } from "./goals.js";
import { Panel } from "./panel.js";
import { PuzzleBoard } from "./puzzle-board.js";
import { answerTo } from "./search.js";
import { taskOf } from "./words.js";

/** @typedef {import("./types.js").Attempt} Attempt */
/** @typedef {import("./panel.js").State} State */

/** Time to see a failure, and to read each move of the answer. */
const PAUSE_MS = 1800;
/** “Show the answer” appears where “Next puzzle” was, and a double press must not give up. */
const DOUBLE_PRESS_MS = 600;

export class Trainer {
  #referee;
  #board;
  #panel;
  /** @type {State | null} */
  #state = null;
  #givingUp = false;
  #pressedNextAt = Number.NEGATIVE_INFINITY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {HTMLElement} root @param {import("./types.js").Referee} referee */
  constructor(root, referee) {
    this.#referee = referee;
    this.#panel = new Panel(root, (played) => this.#showAnswer(played, false));
    this.#board = new PuzzleBoard(this.#panel.part("board"), (move) => this.#play(move));
    const actions = {
      next: once(() => this.#next()),
      answer: () => this.#askForAnswer(),
      again: () => this.#tryAgain(),
      resend: once(() => this.#report()),
      share: () => this.#share(),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.#panel.part(name).addEventListener("click", action);
    }
    addEventListener("online", () => this.#state?.unsent && this.#report());
  }

  /** @param {string} [id] With none, the next that suits the player. */
  async open(id) {
    try {
      this.#begin(await (id ? this.#referee.open(id) : this.#referee.next()));
    } catch (error) {
      showFailure(error, this.#panel.part("text"));
      this.#panel.part("next").hidden = false;
    }
  }

  async #next() {
    this.#pressedNextAt = performance.now();
    this.#begin(await this.#referee.next());
    this.#board.focus();
  }

  /** @param {Attempt} attempt */
  #begin(attempt) {
    const { moves, unsent } = attempt;
    this.#givingUp = unsent?.giveUp ?? false;
    this.#state = { attempt, phase: "first", moves, answer: [], unsent: Boolean(unsent) };
    history.replaceState(null, "", `/puzzles/${attempt.puzzle.id}`);
    document.title = document.title.replace(/^.*? · /, `${taskOf(attempt.puzzle)} · `);
    if (attempt.result?.solved === false) this.#showAnswer(0, true);
    else this.#change({});
  }

  /** @param {Partial<State>} changes */
  #change(changes) {
    if (!this.#state) return;
    clearTimeout(this.#timer);
    const { attempt, phase, moves, answer } = Object.assign(this.#state, changes);
    const { puzzle, result } = attempt;
    const isOpen = phase === "again" || (phase === "first" && !result && !this.#givingUp);
    this.#board.show({
      puzzle,
      moves,
      beneath: result?.beneath,
      playable: isOpen && verdictOn(puzzle, moves) === null,
      pointAt: phase === "answer" ? answer[moves.length] : undefined,
    });
    this.#panel.draw(this.#state);
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#state) return;
    this.#change({ moves: [...this.#state.moves, move] });
    if (this.#state.phase === "first") this.#report();
  }

  async #report() {
    const state = this.#state;
    if (!state) return;
    const { moves } = state;
    const isCurrent = () => state === this.#state && !state.attempt.result;
    let attempt;
    try {
      attempt = await this.#referee.play(state.attempt.puzzle, moves, this.#givingUp);
    } catch (error) {
      if (!isCurrent()) return;
      if (!state.unsent) showFailure(error);
      return this.#change({ unsent: true });
    }
    if (!isCurrent()) return;
    if (attempt.moves.length !== moves.length || !beginsWith(moves, attempt.moves)) {
      toast(gettext("You have already played other moves here, and only the first try counts."));
      return this.#begin(attempt);
    }
    this.#change({ attempt, unsent: false });
    if (attempt.result) this.#conclude(attempt.result.solved);
  }

  /** @param {boolean} solved */
  #conclude(solved) {
    this.#panel.part("next").focus();
    if (this.#givingUp && !solved) return this.#showAnswer(0, true);
    playSound(solved ? "win" : "refuse");
    if (!solved) this.#timer = setTimeout(() => this.#showAnswer(0, true), PAUSE_MS);
  }

  #askForAnswer() {
    if (performance.now() - this.#pressedNextAt < DOUBLE_PRESS_MS) return;
    if (this.#state?.attempt.result) return this.#showAnswer(0, true);
    this.#givingUp = true;
    this.#change({});
    this.#report();
  }

  /** @param {number} played @param {boolean} goesOn By itself, to the end. */
  #showAnswer(played, goesOn) {
    if (!this.#state) return;
    const { attempt, answer: known } = this.#state;
    const answer = known.length ? known : (attempt.result?.answer ?? answerTo(attempt.puzzle));
    this.#change({ phase: "answer", answer, moves: answer.slice(0, played) });
    if (goesOn && played < answer.length) {
      this.#timer = setTimeout(() => this.#showAnswer(played + 1, true), PAUSE_MS);
    }
  }

  #tryAgain() {
    this.#change({ phase: "again", moves: [] });
    this.#board.focus();
  }

  async #share() {
    if (!this.#state) return;
    const { puzzle } = this.#state.attempt;
    const { shareLink } = await import("../site/share.js");
    await shareLink(`/puzzles/${puzzle.id}`, taskOf(puzzle));
  }
}
