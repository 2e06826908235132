/** One of a review's two views. It keeps what it has to say, and shows that while it is chosen. */

import { signInAddress } from "../site/announce.js";
import { el, plainButton, setText } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { createAndOpen, once } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { noteReview, playAsGuest } from "./guest-game.js";
import { placeInQueue, runJob } from "./jobs.js";
import { part } from "./review-viewer.js";
import { nameMove } from "./words.js";

/** @import {Played} from "./review-viewer.js" */
/** @typedef {Played & {id?: string, deal: string | null}} Reviewed */

/** @param {string} label @param {() => unknown} run */
export const button = (label, run, look = "") => plainButton(label, once(run), look);

/** @param {string} headline @param {string} detail @param {...(HTMLElement | null)} extras */
export function report(headline, detail, ...extras) {
  setText(part("headline"), headline);
  setText(part("detail"), detail);
  part("extras").replaceChildren(...extras.filter((extra) => extra !== null));
}

export class Pane {
  isChosen = false;
  /** Puts its main finding on the board. */
  showFinding = () => {};
  /** @type {Parameters<typeof report>} */
  #words = ["", ""];
  /** @type {import("./review-viewer.js").Overlay} */
  #overlay = {};

  /** @param {Reviewed} game @param {import("./review-viewer.js").ReviewViewer} viewer */
  constructor(game, viewer) {
    this.game = game;
    this.viewer = viewer;
  }

  choose() {
    this.isChosen = true;
    report(...this.#words);
    this.viewer.overlay(this.#overlay);
    this.showFinding();
    this.viewer.isUntouched = true;
  }

  /** @param {Parameters<typeof report>} words */
  say(...words) {
    this.#words = words;
    if (this.isChosen) report(...words);
  }

  /** Leaves the board alone if the player is looking through the game. @param {() => void} show */
  found(show) {
    this.showFinding = show;
    if (this.isChosen && this.viewer.isUntouched) show();
  }

  /**
   * Follows the coach's answer as it grows. Rejects if there is none.
   * @param {"judgement" | "review"} question
   * @param {string} working What the coach is doing meanwhile.
   * @param {(answer: any) => import("./review-viewer.js").Overlay} overlayOf
   */
  async ask(question, working, overlayOf, longer = false) {
    const { game } = this;
    const bar = el("progress", { max: 1, "aria-label": gettext("Progress of the review") });
    const headline = gettext("Reviewing…");
    /** @param {{progress: number} | null} answer */
    const heard = (answer) => {
      if (!answer) return;
      noteReview(game);
      bar.value = answer.progress;
      this.#overlay = overlayOf(answer);
      if (this.isChosen) this.viewer.overlay(this.#overlay);
    };
    this.say(headline, working, bar);
    const job = await runJob(question, game.id ?? { ...game, deal: game.deal ?? "" }, {
      longer,
      onProgress: (job) => {
        this.say(headline, placeInQueue(job) ?? working, bar);
        heard(job.result);
      },
    });
    heard(job?.result);
    return /** @type {import("./jobs.js").Job} */ (job);
  }

  /** @param {unknown} error @param {() => unknown} retry */
  fail(error, retry) {
    const again = button(gettext("Try again"), retry, "primary");
    this.say(gettext("No review yet"), explain(error).text, again);
  }

  /**
   * A button that names a move, and marks it on the board.
   * @param {string} name
   * @param {number} position
   * @param {string} move
   */
  moveButton(name, position, move) {
    const words = nameMove(this.viewer.positionAt(position), move);
    const caption = gettext("%(label)s: %(value)s", { label: name, value: words });
    const point = () => this.viewer.pointOut(position, move, caption);
    const attributes = { class: "button review-move", "data-shows": true, onclick: point };
    return { element: el("button", attributes, el("b", null, name), words), point };
  }
}

/**
 * Starts practice from a moment of the reviewed game, and goes to its table.
 * @param {Reviewed} reviewed
 * @param {import("./review-viewer.js").Moment} moment
 */
export async function carryOn({ id, deal, rules, deck, moves }, moment) {
  const aids = [/** @type {const} */ ("solver")];
  const kept = [...moves.slice(0, moment.position), ...moment.line];
  const game = deal === null ? null : { deal, rules, moves: kept, aids };
  if (document.body.hasAttribute("data-signed-in")) {
    if (id) await createAndOpen(`/games/${id}/carry-on`, moment);
    else await createAndOpen("/games", { ...game, source: "position" });
  } else if (game) await playAsGuest({ ...game, deck, kept: kept.length });
  else location.assign(signInAddress());
}
