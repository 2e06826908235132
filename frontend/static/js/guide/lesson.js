/** Runs the lesson on the real board. A move that is not the one asked for is explained, not played. */

import { Board } from "../board/board.js";
import { markWelcomed } from "../guest/welcome.js";
import { positionFrom } from "../rules/layout.js";
import { play } from "../rules/position.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { gettext, pgettext } from "../words/i18n.js";
import { STEPS } from "./steps.js";

export class Lesson {
  #root;
  #board;
  #step = 0;
  /** Made in this step. @type {string[]} */
  #moves = [];
  #position = positionFrom(STEPS[0].layout);

  /** @param {HTMLElement} root the markup of guide/lesson.html */
  constructor(root) {
    this.#root = root;
    this.#board = new Board(this.#part("board"), {
      onAttempt: (attempt) => this.#attempt(attempt),
      onRefusal: (reason) => {
        this.#part("remark").textContent = reason;
      },
      label: gettext("Lesson table"),
    });
    const configure = () =>
      this.#board.configure({ ...settings.all(), largePrint: settings.get("deck") === "large" });
    settings.subscribe(configure);
    configure();
    this.#part("back").addEventListener("click", () => this.#open(this.#step - 1));
    this.#part("next").addEventListener("click", () => this.#open(this.#step + 1));
    this.#part("show").addEventListener("click", () => this.#showMove());
    this.#resume(history.state?.lesson);
    this.#draw();
  }

  /** The page's entry in the history keeps the place, so a new visit starts afresh. @param {any} place */
  #resume(place) {
    const step = STEPS[place?.step];
    if (!step) return;
    try {
      let position = positionFrom(step.layout);
      for (const move of place.moves) position = play(position, move);
      [this.#step, this.#moves, this.#position] = [place.step, place.moves, position];
    } catch {
      // The lesson has changed with a new release.
    }
  }

  /** Undefined once the step is done. */
  get #task() {
    return STEPS[this.#step].tasks.at(this.#moves.length);
  }

  get #scene() {
    const { view, rules, last } = this.#position;
    return sceneOf(view, rules, { last });
  }

  /** @param {number} step */
  #open(step) {
    this.#step = step;
    this.#moves = [];
    this.#position = positionFrom(STEPS[step].layout);
    this.#draw();
    this.#board.focus();
  }

  /** @param {import("../rules/scene.js").Attempt & {option: {move: string} | null}} attempt */
  #attempt({ option, ...gesture }) {
    const { view, rules } = this.#position;
    if (option && (!this.#task || isAlike(option.move, this.#task.move, view))) {
      this.#position = play(this.#position, option.move);
      this.#moves.push(option.move);
      playSound(option.move.includes("-t") ? "move" : option.move === "deal" ? "deal" : "home");
      const wasLast = this.#moves.length === STEPS[this.#step].tasks.length;
      this.#draw();
      if (wasLast) this.#conclude();
      return;
    }
    const reason = option
      ? gettext("That move is allowed, but try the one above.")
      : whyNot(view, rules, gesture);
    this.#part("remark").textContent = reason;
    this.#board.shake(gesture.from);
    playSound("refuse");
    if (option) this.#showMove();
  }

  #conclude() {
    const isLast = this.#step === STEPS.length - 1;
    this.#part(isLast ? "play" : "next").focus();
    if (isLast) markWelcomed();
  }

  #showMove() {
    this.#board.hint(this.#scene.options.find(({ move }) => move === this.#task?.move) ?? null);
  }

  #draw() {
    const { title, moral } = STEPS[this.#step];
    const [task, isLast] = [this.#task, this.#step === STEPS.length - 1];
    history.replaceState({ lesson: { step: this.#step, moves: this.#moves } }, "");
    this.#board.hint(null);
    this.#board.show(this.#scene);
    this.#part("count").textContent = gettext("Step %(step)s of %(steps)s", {
      step: this.#step + 1,
      steps: STEPS.length,
    });
    this.#part("title").textContent = title;
    this.#part("text").textContent = task?.ask ?? moral;
    this.#part("remark").textContent = "";
    this.#part("back").hidden = this.#step === 0;
    this.#part("show").hidden = !task;
    this.#part("next").hidden = isLast;
    this.#part("next").textContent = task
      ? pgettext("lesson step", "Skip")
      : pgettext("lesson step", "Next");
    this.#part("play").hidden = !isLast;
    for (const name of ["next", "play"]) this.#part(name).classList.toggle("primary", !task);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`[data-lesson="${name}"]`));
  }
}

/**
 * Any empty column will do as well as the one that the lesson names.
 * @param {string} move
 * @param {string} wanted
 * @param {import("../rules/view.js").View} view
 */
function isAlike(move, wanted, { columns }) {
  /** @param {string} text */
  const general = (text) =>
    text.replace(/-t(\d+)/, (target, number) =>
      columns[number - 1].up.length ? target : "-empty",
    );
  return general(move) === general(wanted);
}
