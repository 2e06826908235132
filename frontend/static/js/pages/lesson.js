/** The lesson, on the real board. A move that is not the one asked for is explained, not played. */

import { Board } from "../board/board.js";
import { shake } from "../board/effects.js";
import { markWelcomed } from "../guest/welcome.js";
import { STEPS } from "../guide/steps.js";
import { play, positionFrom } from "../rules/position.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { find, setText } from "../site/dom.js";
import { playSound, soundOf } from "../site/sound.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @param {string} name */
const part = (name) => find(`[data-lesson="${name}"]`);
let step = 0;
/** Those made in this step. @type {string[]} */
let moves = [];
let position = positionFrom(STEPS[0].layout);
const board = new Board(part("board"), {
  onAttempt: attempt,
  onRefusal: (reason) => setText(part("remark"), reason),
  label: gettext("Lesson table"),
});

/** It is undefined once the step is done. */
const nextTask = () => STEPS[step].tasks.at(moves.length);
const scene = () => sceneOf(position.view, position.rules, { last: position.last });

/** @param {number} number @param {string[]} made */
function goTo(number, made) {
  position = made.reduce(play, positionFrom(STEPS[number].layout));
  [step, moves] = [number, made];
}

/** @param {number} number */
function open(number) {
  goTo(number, []);
  draw();
  board.focus();
}

/** @param {import("../board/board.js").Attempt} attempt */
function attempt({ option, ...gesture }) {
  const { view, rules } = position;
  const task = nextTask();
  if (option && (!task || isAlike(option.move, task.move, view))) {
    goTo(step, [...moves, option.move]);
    playSound(soundOf(option));
    const wasLast = moves.length === STEPS[step].tasks.length;
    draw();
    if (wasLast) conclude();
    return;
  }
  const reason = option
    ? gettext("That move is allowed, but try the one above.")
    : whyNot(view, rules, gesture);
  part("remark").textContent = reason;
  shake(board, gesture.from);
  playSound("refuse");
  if (option) showMove();
}

function conclude() {
  const isLast = step === STEPS.length - 1;
  part(isLast ? "play" : "next").focus();
  if (isLast) markWelcomed();
}

function showMove() {
  board.hint(scene().options.find(({ move }) => move === nextTask()?.move) ?? null);
}

function draw() {
  const { title, moral } = STEPS[step];
  const [task, isLast] = [nextTask(), step === STEPS.length - 1];
  history.replaceState({ lesson: { step, moves } }, "");
  board.hint(null);
  board.show(scene());
  part("count").textContent = gettext("Step %(step)s of %(steps)s", {
    step: step + 1,
    steps: STEPS.length,
  });
  part("title").textContent = title;
  part("text").textContent = task?.ask ?? moral;
  part("remark").textContent = "";
  part("back").hidden = step === 0;
  part("show").hidden = !task;
  part("next").hidden = isLast;
  part("next").textContent = task
    ? pgettext("lesson step", "Skip")
    : pgettext("lesson step", "Next");
  part("play").hidden = !isLast;
  for (const name of ["next", "play"]) part(name).classList.toggle("primary", !task);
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

part("back").addEventListener("click", () => open(step - 1));
part("next").addEventListener("click", () => open(step + 1));
part("show").addEventListener("click", showMove);
try {
  // The page's entry in the history keeps the place, so a new visit starts afresh.
  const place = history.state?.lesson;
  if (place) goTo(place.step, place.moves);
} catch {
  // The lesson has changed with a new release.
}
draw();
