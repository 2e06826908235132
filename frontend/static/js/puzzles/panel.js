/** The words and buttons above a puzzle's board, in the markup of puzzles/puzzle.html. */

import { el } from "../site/dom.js";
import { formatDate, formatNumber } from "../site/format.js";
import { describeStep } from "../table/narration.js";
import { gettext, ngettext } from "../words/i18n.js";
import { after, verdictOn } from "./goals.js";
import { adviceOn, careerOf, taskOf } from "./words.js";

/**
 * @typedef {object} State
 * @property {import("./types.js").Attempt} attempt
 * @property {"first" | "again" | "answer"} phase
 * @property {string[]} moves Those on the board.
 * @property {string[]} answer Empty until it is shown.
 * @property {boolean} unsent Whether the last moves failed to reach the server.
 */

export class Panel {
  #root;
  #onStep;

  /** @param {HTMLElement} root @param {(played: number) => void} onStep */
  constructor(root, onStep) {
    this.#root = root;
    this.#onStep = onStep;
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`[data-puzzle="${name}"]`));
  }

  /** @param {State} state */
  draw(state) {
    const { attempt, phase, moves, unsent } = state;
    const { puzzle, result } = attempt;
    const verdict = verdictOn(puzzle, moves);
    const isOver = phase === "first" ? !!result : verdict !== null;
    const ending = verdict ? "solved" : "failed";
    this.#root.dataset.state = phase === "answer" ? phase : isOver ? ending : "playing";
    this.#write("task", taskOf(puzzle));
    this.#write("text", textOf(state, verdict));
    this.part("facts").replaceChildren(...factsOf(attempt));
    this.#drawSteps(state);
    const hadFocus = this.#root.contains(document.activeElement) && document.activeElement;
    this.part("resend").hidden = !unsent;
    this.part("answer").hidden = phase === "answer" || unsent || verdict === true;
    this.part("again").hidden = !result || (phase !== "answer" && (!moves.length || !!verdict));
    this.part("next").hidden = !result;
    this.part("share").hidden = false;
    if (hadFocus instanceof HTMLElement && hadFocus.hidden && result) this.part("next").focus();
  }

  /** A live region would repeat the same words. @param {string} name @param {string} text */
  #write(name, text) {
    if (this.part(name).textContent !== text) this.part(name).textContent = text;
  }

  /** A dot for each move, which in the answer is a button that goes to it. @param {State} state */
  #drawSteps({ attempt: { puzzle }, phase, moves }) {
    const host = this.part("steps");
    const kind = `${phase === "answer"} ${puzzle.length}`;
    if (host.dataset.kind !== kind) {
      host.dataset.kind = kind;
      const indexes = Array.from({ length: puzzle.length }, (_, index) => index);
      /** @param {number} index */
      const button = (index) => {
        const label = gettext("Move %(number)s of the answer", { number: index + 1 });
        const onclick = () => this.#onStep(index);
        return el("button", { type: "button", "aria-label": label, onclick }, index + 1);
      };
      host.replaceChildren(...indexes.map(phase === "answer" ? button : () => el("i")));
    }
    for (const [index, step] of [...host.children].entries()) {
      step.toggleAttribute("data-played", index < moves.length);
      if (phase === "answer") step.setAttribute("aria-current", String(index === moves.length));
    }
  }
}

/** @param {State} state @param {boolean | null} verdict */
function textOf({ attempt: { puzzle, result }, phase, moves, answer, unsent }, verdict) {
  if (unsent) return gettext("Your moves have not reached the server. They are kept here.");
  if (phase === "answer") {
    if (moves.length === answer.length) return gettext("That is the answer.");
    const { view, step } = after(puzzle, answer.slice(0, moves.length + 1));
    const move = step ? describeStep(after(puzzle, moves).view, view, step) : "";
    return gettext("The answer: %(move)s", { move });
  }
  if (phase === "first" && !result && verdict !== null) return gettext("Checking…");
  if (verdict) {
    return result?.solved ? gettext("Solved!") : gettext("That’s it. Only the first try counts.");
  }
  const left = puzzle.length - moves.length;
  if (verdict === false) {
    return left
      ? gettext("Not solved: no move is left to make.")
      : gettext("Not solved: out of moves.");
  }
  if (moves.length) return ngettext("%(count)s move left.", "%(count)s moves left.", left);
  return phase === "again" ? gettext("This try does not count.") : adviceOn(puzzle);
}

/** @param {import("./types.js").Attempt} attempt */
function factsOf({ puzzle, result, player }) {
  const { my_game: game, rated } = puzzle;
  /** @type {(string | Node)[][]} */
  const facts = [];
  if (game) {
    const date = formatDate(game.played_on, { dateStyle: "medium", timeZone: "UTC" });
    facts.push([el("a", { href: game.url }, gettext("Missed in your game of %(date)s", { date }))]);
  } else if (player) {
    facts.push([careerOf(player), ...changeOf(result?.gain ?? null)]);
  } else if (rated) {
    facts.push([gettext("Your first try at each puzzle is rated.")]);
  }
  if (result?.rating) facts.push([gettext("Puzzle: %(rating)s", { rating: `${result.rating}` })]);
  if (!rated && document.body.hasAttribute("data-signed-in")) facts.push([gettext("Unrated")]);
  return facts.map((parts) => el("span", null, parts));
}

/** @param {number | null} gain */
function changeOf(gain) {
  if (gain === null) return [];
  const signed = formatNumber(gain, { signDisplay: "always" });
  return [" ", el("b", { class: gain < 0 ? "loss" : "gain" }, signed)];
}
