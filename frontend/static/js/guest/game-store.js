/** Keeps the guest's one game in storage, and every tab on that same game. */

import { gettext, ngettext } from "../words/i18n.js";
import { GuestSession } from "./guest-session.js";
import { newSave, saveSlot, wasPlayed } from "./save.js";
import { recordResult } from "./statistics.js";

/** @import {Save} from "./save.js" */
/** @import {Problem} from "../site/slot.js" */

/**
 * @typedef {object} Page
 * @property {(session: GuestSession) => void} show puts another game on the table
 * @property {(message: string) => void} tell
 * @property {() => Save} [deal] a new game of the kind that the player likes; random if left out
 * @property {(problem: Problem | null) => void} showSaved whether the game is being saved
 */

export const OTHER_TAB = gettext(
  "This game is also open in another tab. Both tabs show the same moves.",
);
const REPLACED = gettext("A new game was started in another tab. This tab now shows it too.");
const IMPORTED = gettext("That game is now in your account, under My games. Here is a new one.");
const DAMAGED = gettext(
  "Your saved game was damaged and could not be read, so this is a new deal.",
);
/** @type {Record<Problem, string>} */
const NOT_SAVED = {
  blocked: gettext(
    "This browser blocks storage, so this game is not being saved. You can still play it.",
  ),
  full: gettext(
    "This browser’s storage is full, so new moves are not being saved. Free some space, and the next move saves them all.",
  ),
  newer: gettext(
    "Your saved game comes from a newer version of this site, and is untouched. Reload while online to get it back. The game here is not being saved.",
  ),
  damaged: DAMAGED,
};
/** @type {Record<Problem, string>} */
const NOT_COUNTED = {
  blocked: gettext("This browser blocks storage, so this result is not in your statistics."),
  full: gettext("This browser’s storage is full, so this result is not in your statistics."),
  newer: gettext(
    "Your statistics come from a newer version of this site, so this result is not in them.",
  ),
  damaged: gettext("Your statistics were damaged, and start again from this game."),
};

export class GameStore {
  /** @type {GuestSession} */
  session;
  #slot = saveSlot();
  #page;
  /** @type {Problem | null} */
  #problem = null;
  /** What to tell the player once there is a table. @type {string | null} */
  #greeting = null;
  #mentionedOtherTab = false;

  /**
   * Takes up the saved game if `wanted` agrees to it, and otherwise deals `fresh`.
   * @param {Page} page
   * @param {Save} fresh
   * @param {(saved: Save) => boolean} wanted
   */
  constructor(page, fresh, wanted) {
    this.#page = page;
    const { value, problem } = this.#slot.read();
    const saved = value && value.status !== "imported" && wanted(value) ? value : null;
    this.session = new GuestSession(saved ?? fresh, this);
    const sound = this.session.save.moves.length;
    if (problem === "damaged") this.#greeting = DAMAGED;
    if (saved && sound < saved.moves.length) {
      this.#slot.setAside();
      this.#greeting = ngettext(
        "Your saved game was damaged. The first %(count)s of its %(total)s moves have been restored.",
        "Your saved game was damaged. The first %(count)s of its %(total)s moves have been restored.",
        sound,
        { total: saved.moves.length },
      );
    }
  }

  open() {
    this.#page.show(this.session);
    if (this.#greeting) this.#page.tell(this.#greeting);
    this.keep();
  }

  /** Replaces the game. One that was under way counts as played, and not won. @param {Save} save */
  start(save) {
    this.catchUp();
    const left = this.session;
    this.#seat(save);
    if (left.save.status === "playing") this.#count(left);
    this.keep();
  }

  keep() {
    const { save } = this.session;
    const problem = this.#slot.write(save);
    if (save.status !== "playing") this.#count(this.session);
    if (problem === this.#problem) return;
    this.#problem = problem;
    this.#page.showSaved(problem);
    this.#page.tell(problem ? NOT_SAVED[problem] : gettext("Your game is being saved again."));
  }

  /** Takes up what another tab has stored. True if that changed the cards on this table. */
  catchUp() {
    if (!this.#slot.isStale) return false;
    const { value: theirs } = this.#slot.read();
    const mine = this.session.save;
    if (!theirs) return false;
    if (theirs.status === "imported") {
      this.#seat(this.#page.deal?.() ?? newSave());
      this.#page.tell(IMPORTED);
      this.keep();
      return true;
    }
    if (theirs.id !== mine.id) {
      this.#seat(theirs);
      this.#page.tell(REPLACED);
      return true;
    }
    // Moves that storage had no room for exist only here, and an older save must not undo them.
    if (this.#problem && theirs.made <= mine.made) return false;
    this.session.adopt(theirs);
    const moved = progressOf(theirs) !== progressOf(mine);
    if (moved) this.mentionOtherTab();
    return moved;
  }

  mentionOtherTab() {
    if (!this.#mentionedOtherTab && !this.#problem) this.#page.tell(OTHER_TAB);
    this.#mentionedOtherTab = true;
  }

  /** @param {Save} save */
  #seat(save) {
    this.session.close();
    this.session = new GuestSession(save, this);
    this.#page.show(this.session);
  }

  /** @param {GuestSession} session */
  #count(session) {
    const { save, snapshot } = session;
    if (!wasPlayed(save)) return;
    const problem = recordResult({ ...save, seconds: session.seconds() }, snapshot.cardsHome);
    if (problem) this.#page.tell(NOT_COUNTED[problem]);
  }
}

/** @param {Save} save */
const progressOf = ({ status, made, moves }) => `${status} ${made} ${moves}`;
