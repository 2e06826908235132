/** A lesson, on the real board. A move that is not the one asked for is explained, not played. */

import { Board } from "../board/board.js";
import { shake } from "../board/effects.js";
import { markWelcomed } from "../guest/welcome.js";
import { markDone } from "../guide/progress.js";
import { STEPS as RULES } from "../guide/steps.js";
import { deal, play, positionFrom } from "../rules/position.js";
import { sceneOf, whyNot } from "../rules/scene.js";
import { find, pageData, setText } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { playSound, soundOf } from "../site/sound.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {Step} from "../guide/steps.js" */

/** @param {string} name */
const part = (name) => find(`[data-lesson="${name}"]`);
/** @type {{name: string, steps: Step[]} | null} */
const habit = pageData("habit");
/** A habit's lesson starts with its advice, over its first position. @type {Step[]} */
const STEPS = habit
  ? [{ ...habit.steps[0], line: [], moral: part("text").textContent ?? "" }, ...habit.steps]
  : RULES;
/** @param {Step} step */
const startOf = ({ layout, deal: number = "", before = [] }) =>
  layout ? positionFrom(layout) : before.reduce(play, deal(number));
let step = 0;
/** Those made in this step. @type {string[]} */
let moves = [];
let position = startOf(STEPS[0]);
const board = new Board(part("board"), {
  onAttempt: attempt,
  onRefusal: (reason) => setText(part("remark"), reason),
  label: gettext("Lesson table"),
});
board.configure({ numbered: Boolean(habit) });

/** The line's moves that are still to be made, after these. @param {string[]} made */
const restAfter = (made) =>
  made.reduce(
    (rest, move) => rest.filter((_, index) => index !== Math.max(0, rest.indexOf(move))),
    STEPS[step].line,
  );
const scene = () => sceneOf(position.view, position.rules, { last: position.last });

/** @param {number} number @param {string[]} made */
function goTo(number, made) {
  position = made.reduce(play, startOf(STEPS[number]));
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
  if (option && isWanted(option.move)) {
    goTo(step, [...moves, option.move]);
    playSound(soundOf(option));
    const wasLast = moves.length === STEPS[step].line.length;
    draw();
    if (wasLast) conclude();
    return;
  }
  const reason = option
    ? gettext("That move is allowed, but try the one that is marked.")
    : whyNot(view, rules, gesture);
  part("remark").textContent = reason;
  shake(board, gesture.from);
  playSound("refuse");
  if (option) showMove();
}

function conclude() {
  const isLast = step === STEPS.length - 1;
  part(isLast ? "play" : "next").focus();
  if (!isLast) return;
  markWelcomed();
  markDone(habit?.name ?? "rules");
}

function showMove() {
  board.hint(scene().options.find(({ move }) => move === restAfter(moves)[0]) ?? null);
}

function draw() {
  const { title, asks, line, moral } = STEPS[step];
  const task = moves.length < line.length && (asks[moves.length] ?? asks[0]);
  const isLast = step === STEPS.length - 1;
  history.replaceState({ lesson: { step, moves } }, "");
  board.hint(null);
  board.show(scene());
  part("count").textContent = gettext("Step %(step)s of %(steps)s", {
    step: step + 1,
    steps: STEPS.length,
  });
  part("title").textContent = title;
  part("text").textContent = task || moral;
  part("remark").textContent = "";
  part("back").hidden = step === 0;
  part("show").hidden = !task;
  part("next").hidden = isLast;
  part("next").textContent = task
    ? pgettext("lesson step", "Skip")
    : pgettext("lesson step", "Next");
  part("play").hidden = !isLast;
  part("leave").hidden = !isLast || Boolean(task);
  for (const name of ["next", "play"]) part(name).classList.toggle("primary", !task);
}

/**
 * The line's moves can come in any order that ends alike, and any empty column will do.
 * @param {string} move
 */
function isWanted(move) {
  const rest = restAfter(moves);
  /** @param {string} text */
  const general = (text) =>
    text.replace(/-t(\d+)/, (target, number) =>
      position.view.columns[number - 1].up.length ? target : "-empty",
    );
  if (rest.length < 2) return rest.every((wanted) => general(wanted) === general(move));
  /** @param {string[]} line */
  const endOf = (line) => JSON.stringify(line.reduce(play, position).view.columns);
  try {
    return endOf([move, ...restAfter([...moves, move])]) === endOf(rest);
  } catch {
    // The rest of the line cannot follow that move.
    return false;
  }
}

part("back").addEventListener("click", () => open(step - 1));
part("next").addEventListener("click", () => open(step + 1));
part("show").addEventListener("click", showMove);
for (const link of habit ? [] : [part("play"), part("leave")]) {
  link.addEventListener("click", () => settings.set("coach", link === part("play")));
}
try {
  // The page's entry in the history keeps the place, so a new visit starts afresh.
  const place = history.state?.lesson;
  if (place) goTo(place.step, place.moves);
} catch {
  // The lesson has changed with a new release.
}
draw();
