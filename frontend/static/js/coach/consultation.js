/** One question about the position on a table. It ends, with its message, when that changes. */

import { untilSaved } from "../table/saved.js";
import { consult } from "./jobs.js";

/** @typedef {import("../table/table.js").Table} Table */

/** @type {WeakMap<Table, Consultation>} */
const current = new WeakMap();

export class Consultation {
  #life = new AbortController();
  #table;
  #game;
  #text = "";
  #dismiss = () => {};

  /**
   * Ends any earlier one.
   * @param {Table} table
   * @param {import("./plugin.js").Game} game
   * @param {(change: import("../table/session.js").Change) => void} [onMovedOn] Told what ended it.
   */
  constructor(table, game, onMovedOn) {
    current.get(table)?.end();
    current.set(table, this);
    this.#table = table;
    this.#game = game;
    const { revision, signal } = table;
    const unwatch = table.watch((event) => {
      if (table.revision === revision || this.isOver) return;
      this.end();
      if (event.type === "change") onMovedOn?.(event);
    });
    signal.addEventListener("abort", () => this.end(), { signal: this.#life.signal });
    this.#life.signal.addEventListener("abort", unwatch);
  }

  get isOver() {
    return this.#life.signal.aborted;
  }

  /**
   * @param {"hint" | "outlook"} kind
   * @param {(job: import("./jobs.js").Job) => void} onProgress
   * @returns {Promise<any>} The answer, or null if it came too late to matter.
   */
  async ask(kind, onProgress) {
    const game = this.#game;
    // The server notes the help for its own games. A guest's is noted before any of it shows.
    const note = () => typeof game === "string" || game.noteAid(kind === "hint" ? kind : "solver");
    try {
      await untilSaved(this.#table.session, "coach");
      if (this.isOver) return null;
      const answer = await consult(kind, typeof game === "string" ? game : game.save, {
        signal: this.#life.signal,
        onProgress: (job) => {
          if (job.result) note();
          onProgress(job);
        },
      });
      if (answer) note();
      return this.isOver ? null : answer;
    } catch (error) {
      this.end();
      throw error;
    }
  }

  /** Replaces the last message, unless it reads the same. @param {import("../table/strip.js").Message} message */
  say(message) {
    if (this.isOver || message.text === this.#text) return;
    this.#dismiss();
    this.#text = message.text;
    this.#dismiss = this.#table.say(message);
  }

  end() {
    if (this.isOver) return;
    this.#life.abort();
    this.#dismiss();
    if (!this.#table.signal.aborted) this.#table.hint(null);
  }
}
