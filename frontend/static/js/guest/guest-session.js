/** A game played wholly in this browser. Its store saves it, and watches for other tabs. */

import { DECK_SIZE } from "../rules/cards.js";
import { play } from "../rules/position.js";
import { whyNot } from "../rules/scene.js";
import { cardsHome } from "../rules/view.js";
import { undoneAfter } from "../table/redo.js";
import { gettext } from "../words/i18n.js";
import { clockOf, positionsOf } from "./save.js";

/** @import {Save} from "./save.js" */
/** @import {Listener} from "../table/session.js" */

export class GuestSession {
  /** The deal, the moves so far and the rest of what is stored. @type {Save} */
  save;
  #store;
  #positions;
  #clock;
  /** @type {Set<Listener>} */
  #listeners = new Set();

  /** Keeps as many of the saved moves as are legal. @param {Save} save @param {import("./game-store.js").GameStore} store */
  constructor(save, store) {
    this.#store = store;
    this.#positions = positionsOf(save);
    this.#clock = clockOf(save);
    this.save = save;
    this.snapshot = this.#settle(save);
  }

  seconds() {
    return this.#clock.seconds;
  }

  /** @param {string} move */
  play(move) {
    if (!this.#mayAct()) return;
    const { view, rules } = this.#position;
    if (!view.legal.includes(move)) {
      return this.#refuse(whyNot(view, rules, move) ?? gettext("That move is not possible here."));
    }
    this.#positions.push(play(this.#position, move));
    const { made, undone = [] } = this.save;
    this.#act("move", { made: made + 1, undone: undoneAfter(undone, move) });
    if (this.snapshot.status === "won") this.#emit({ type: "change", cause: "end" });
  }

  undo(count = 1) {
    if (!this.#mayAct()) return;
    if (!this.snapshot.canUndo) return this.#refuse(gettext("There is no move to undo."));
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
    this.#emit({ type: "change", cause: "sync" });
  }

  /** @param {Listener} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close() {
    this.#listeners.clear();
  }

  get #position() {
    return this.#positions[this.#positions.length - 1];
  }

  #mayAct() {
    // A move chosen on a board that has since changed may not be the one the player wants.
    if (this.#store.catchUp()) return false;
    if (this.save.status !== "playing") this.#refuse(gettext("This game is over."));
    return this.save.status === "playing";
  }

  /** @param {import("../table/session.js").Cause} cause @param {Partial<Save>} changes */
  #act(cause, changes) {
    const time = { seconds: Math.round(this.seconds() * 1000) / 1000, actedAt: Date.now() };
    this.snapshot = this.#settle({ ...this.save, ...changes, ...time });
    // Stored before it is shown, so that a result never depends on the page staying open.
    this.#store.keep();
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
    this.save = { ...save, status, moves };
    this.#clock = clockOf(this.save);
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

  /** @param {string} message */
  #refuse(message) {
    this.#emit({ type: "refused", message });
  }

  /** @param {Parameters<Listener>[0]} event */
  #emit(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }
}
