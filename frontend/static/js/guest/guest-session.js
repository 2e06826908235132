/** A game played wholly in this browser. Its keeper stores it, and watches for other tabs. */

import { DECK_SIZE } from "../rules/cards.js";
import { play } from "../rules/position.js";
import { whyNot } from "../rules/scene.js";
import { cardsHome } from "../rules/view.js";
import { isUnderWay, positionsOf } from "./save.js";
import { Stopwatch } from "./stopwatch.js";

/**
 * @typedef {import("./save.js").Save} Save
 * @typedef {import("../table/session.js").Listener} Listener
 * @typedef {object} Keeper
 * @property {() => boolean} catchUp takes up another tab's moves; true if there were any
 * @property {() => void} keep stores the session's `save`
 */

export class GuestSession {
  /** @type {Save} */
  #save;
  #keeper;
  #positions;
  #clock;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  #watched = true;

  /** Keeps as many of the saved moves as are legal. @param {Save} save @param {Keeper} keeper */
  constructor(save, keeper) {
    this.#keeper = keeper;
    this.#positions = positionsOf(save);
    this.#clock = new Stopwatch(save.seconds);
    this.#save = save;
    this.snapshot = this.#settle(save);
  }

  /** The deal, the moves so far and the rest of what is stored. @returns {Save} */
  get save() {
    return { ...this.#save, seconds: Math.round(this.seconds() * 10) / 10 };
  }

  seconds() {
    return this.#clock.seconds;
  }

  /** @param {string} move */
  play(move) {
    if (!this.#mayAct()) return;
    const { view, rules } = this.#position;
    if (!view.legal.includes(move)) {
      this.#refuse(whyNot(view, rules, move) ?? "That move is not possible here.");
      return;
    }
    this.#positions.push(play(this.#position, move));
    this.#act("move", { made: this.#save.made + 1 });
    if (this.snapshot.status === "won") this.#emit({ type: "change", cause: "end" });
  }

  undo() {
    if (!this.#mayAct()) return;
    if (!this.snapshot.canUndo) {
      this.#refuse("There is no move to undo.");
      return;
    }
    this.#positions.pop();
    this.#act("undo", { aids: this.#aidsWith("undo") });
  }

  resign() {
    if (this.#mayAct()) this.#act("end", { status: "resigned" });
  }

  /** Help asked for after the end does not change the result. @param {"hint" | "solver"} aid */
  noteAid(aid) {
    this.#keeper.catchUp();
    if (this.#save.status !== "playing") return;
    this.#save = { ...this.#save, aids: this.#aidsWith(aid) };
    this.#keeper.keep();
  }

  /** The clock stops while nobody can see the table. @param {boolean} watched */
  setWatched(watched) {
    this.#watched = watched;
    this.#clock.run(watched && isUnderWay(this.#save));
  }

  /** Take up this game as another tab left it. @param {Save} save */
  adopt(save) {
    this.#positions = positionsOf(save);
    this.#clock = new Stopwatch(save.seconds);
    this.snapshot = this.#settle(save);
    this.#emit({ type: "change", cause: "sync" });
  }

  /** @param {Listener} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close() {
    this.setWatched(false);
    this.#listeners.clear();
  }

  get #position() {
    return this.#positions[this.#positions.length - 1];
  }

  #mayAct() {
    // A move chosen on a board that has since changed may not be the one the player wants.
    if (this.#keeper.catchUp()) return false;
    if (this.#save.status !== "playing") this.#refuse("This game is over.");
    return this.#save.status === "playing";
  }

  /** @param {import("../table/session.js").Cause} cause @param {Partial<Save>} changes */
  #act(cause, changes) {
    this.snapshot = this.#settle({ ...this.#save, ...changes });
    // Stored before it is shown, so that a result never depends on the page staying open.
    this.#keeper.keep();
    this.#emit({ type: "change", cause });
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
    this.#save = { ...save, status, moves };
    this.setWatched(this.#watched);
    return {
      view: status === "playing" ? view : { ...view, legal: [] },
      rules,
      status,
      ranked: false,
      canUndo: status === "playing" && last !== null,
      moves: save.made,
      cardsHome: home,
      last,
      pending: 0,
      connection: "local",
    };
  }

  /** @param {import("./save.js").Aid} aid */
  #aidsWith(aid) {
    return [...new Set([...this.#save.aids, aid])];
  }

  /** @param {string} message */
  #refuse(message) {
    this.#emit({ type: "refused", message });
  }

  /** @param {Parameters<Listener>[0]} event */
  #emit(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }
}
