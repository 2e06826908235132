/** A game played wholly in this browser, and the store that saves it and keeps every tab on it. */

import { DECK_SIZE } from "../rules/cards.js";
import { play } from "../rules/position.js";
import { whyNot } from "../rules/scene.js";
import { cardsHome } from "../rules/view.js";
import { BaseSession, undoneAfter } from "../table/session.js";
import { gettext, ngettext } from "../words/i18n.js";
import { clockOf, newSave, positionsOf, saveSlot, wasPlayed } from "./save.js";
import { recordResult } from "./statistics.js";

/** @import {Save} from "./save.js" */
/** @import {Problem} from "../site/slot.js" */

export class GuestSession extends BaseSession {
  /** The deal, the moves so far and the rest of what is stored. @type {Save} */
  save;
  #store;
  #positions;

  /** Keeps as many of the saved moves as are legal. @param {Save} save @param {GameStore} store */
  constructor(save, store) {
    super();
    this.#store = store;
    this.#positions = positionsOf(save);
    this.save = save;
    this.snapshot = this.#settle(save);
  }

  /** @param {string} move */
  play(move) {
    if (!this.#mayAct()) return;
    const { view, rules } = this.#position;
    if (!view.legal.includes(move)) {
      return this.refuse(whyNot(view, rules, move) ?? gettext("That move is not possible here."));
    }
    this.#positions.push(play(this.#position, move));
    const { made, undone = [] } = this.save;
    this.#act("move", { made: made + 1, undone: undoneAfter(undone, move) });
    if (this.snapshot.status === "won") this.emit({ type: "change", cause: "end" });
  }

  undo(count = 1) {
    if (!this.#mayAct()) return;
    if (!this.snapshot.canUndo) return this.refuse(gettext("There is no move to undo."));
    const { moves, undone = [] } = this.save;
    const taken = moves.slice(-count).reverse();
    this.#positions.length -= taken.length;
    const changes = { aids: this.#aidsWith("undo"), undone: [...undone, ...taken] };
    this.#act(count === 1 ? "undo" : "sync", changes);
  }

  resign() {
    if (this.#mayAct()) this.#act("end", { status: "resigned" });
  }

  /** Help asked for after the end does not change the result. @param {"hint" | "solver"} aid */
  noteAid(aid) {
    this.#store.catchUp();
    if (this.save.status !== "playing") return;
    this.save = { ...this.save, aids: this.#aidsWith(aid) };
    this.#store.keep();
  }

  /** Take up this game as another tab left it. @param {Save} save */
  adopt(save) {
    this.#positions = positionsOf(save);
    this.snapshot = this.#settle(save);
    this.emit({ type: "change", cause: "sync" });
  }

  get #position() {
    return this.#positions[this.#positions.length - 1];
  }

  #mayAct() {
    // A move chosen on a board that has since changed may not be the one the player wants.
    if (this.#store.catchUp()) return false;
    if (this.save.status !== "playing") this.refuse(gettext("This game is over."));
    return this.save.status === "playing";
  }

  /** @param {import("../table/session.js").Cause} cause @param {Partial<Save>} changes */
  #act(cause, changes) {
    const time = { seconds: Math.round(this.seconds() * 1000) / 1000, actedAt: Date.now() };
    this.snapshot = this.#settle({ ...this.save, ...changes, ...time });
    // Stored before it is shown, so that a result never depends on the page staying open.
    this.#store.keep();
    this.emit({ type: "change", cause });
  }

  /**
   * Brings the save and the clock into line with the positions, which alone decide a win.
   * @param {Save} save
   * @returns {import("../table/session.js").Snapshot}
   */
  #settle(save) {
    const { view, rules, last } = this.#position;
    const home = cardsHome(view);
    const unwon = save.status === "resigned" ? "resigned" : "playing";
    const status = home === DECK_SIZE ? "won" : unwon;
    const moves = this.#positions.flatMap((position) => position.last?.move ?? []);
    this.save = { ...save, status, moves };
    this.clock = clockOf(this.save);
    return {
      view: status === "playing" ? view : { ...view, legal: [] },
      rules,
      status,
      ranked: false,
      limitedUndo: false,
      canUndo: status === "playing" && last !== null,
      redo: save.undone?.at(-1) ?? null,
      moves: save.made,
      cardsHome: home,
      last,
      pending: 0,
      connection: "local",
    };
  }

  /** @param {import("./save.js").Aid} aid */
  #aidsWith(aid) {
    return [...new Set([...this.save.aids, aid])];
  }
}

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
    /** @type {GuestSession} */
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
