/** A referee chooses the puzzles, and keeps each first try. */

import { STANDARD } from "../rules/profiles.js";
import { withLegal } from "../rules/view.js";
import { ApiError, api, isOutage } from "../site/api.js";
import { PlayerError } from "../site/failures.js";
import { isAmount, Slot } from "../site/slot.js";
import { gettext } from "../words/i18n.js";
import { beginsWith, verdictOn } from "./goals.js";
import { latestTry } from "./latest-try.js";

/** @import {Puzzle} from "./goals.js" */

/**
 * @typedef {object} Result
 * @property {boolean} solved
 * @property {string[]} [answer] Left out where the browser must search for it.
 * @property {string[]} beneath The card that each column would show.
 * @property {number | null} rating The puzzle's.
 * @property {number | null} gain
 *
 * @typedef {{rating?: number, provisional?: boolean, tried: number, solved: number}} PlayerRecord
 *
 * @typedef {object} Attempt A first try, as the API describes it.
 * @property {Puzzle} puzzle
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {PlayerRecord | null} player
 * @property {{giveUp: boolean}} [unsent] Set in this browser, if the server lacks some of it.
 *
 * @typedef {{player: string, id: string, moves: string[], giveUp: boolean}} Unsent
 */

const CONFLICT = 409;

/** The server chooses a signed-in player's puzzles, and checks each move. */
export class ServerReferee {
  /** Moves wait here until the server has them, so that a reload cannot take them back. @type {Slot<Unsent>} */
  #unsent = new Slot("rouge-noir.puzzles.unsent", 1, (data) =>
    Array.isArray(data.moves) ? data : null,
  );
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {string} [goal] */
  async next(goal) {
    await this.#catchUp();
    return this.#keep(await api("POST", `/puzzles/next${goal ? `?goal=${goal}` : ""}`));
  }

  /** @param {string} id @returns {Promise<Attempt>} */
  async open(id) {
    try {
      await this.#catchUp();
      return this.#keep(await api("GET", `/puzzles/${id}`));
    } catch (error) {
      const latest = latestTry.read().value;
      if (!isOutage(error) || latest?.attempt.puzzle.id !== id) throw error;
      const line = this.#unsent.read().value;
      if (line?.id !== id || line.player !== this.#player) return latest.attempt;
      return { ...latest.attempt, moves: line.moves, unsent: { giveUp: line.giveUp } };
    }
  }

  /** @param {Attempt} attempt */
  #keep(attempt) {
    latestTry.write({ player: this.#player, attempt });
    return attempt;
  }

  /**
   * Takes the whole line so far. If another tab has gone another way, it answers with that.
   * @param {{id: string}} puzzle @param {string[]} moves @param {boolean} giveUp
   */
  play({ id }, moves, giveUp) {
    const line = { player: this.#player, id, moves, giveUp };
    this.#unsent.write(line);
    const answer = this.#sending.then(() => this.#send(line));
    this.#sending = answer.catch(() => {});
    return answer;
  }

  async #catchUp() {
    const line = this.#unsent.read().value;
    if (line?.player !== this.#player) return;
    await this.play(line, line.moves, line.giveUp).catch((error) => {
      // A line that the server refuses, as for a puzzle that is gone, will never be taken.
      if (![404, 422].includes(error.status)) throw error;
      this.#unsent.remove();
    });
  }

  /** @param {Unsent} line @returns {Promise<Attempt>} */
  async #send({ id, moves, giveUp }) {
    const body = { moves, give_up: giveUp };
    const attempt = await api("POST", `/puzzles/${id}/moves`, body).catch((error) => {
      if (error.status !== CONFLICT) throw error;
      return api("GET", `/puzzles/${id}`);
    });
    const waiting = this.#unsent.read().value;
    const isSent = waiting && beginsWith(moves, waiting.moves) && waiting.giveUp === giveUp;
    if (waiting?.id === id && (isSent || attempt.result)) this.#unsent.remove();
    return this.#keep(attempt);
  }
}

/**
 * @typedef {{moves: string[], solved: boolean | null}} Try
 * @typedef {{level: number, tries: Record<string, Try>}} Progress
 */

/** A level is a difficulty. These steps balance where seven puzzles in ten are solved. */
const FIRST_LEVEL = 4;
const STEP_UP = 0.6;
const STEP_DOWN = 1.4;
const EASIEST = 3;
const HARDEST = 22;
const NEAREST = 25;

const progressSlot = () => new Slot("rouge-noir.puzzles", 1, decode);

/** @returns {Record<string, Try>} The oldest is first. */
export const browserTries = () => progressSlot().read().value?.tries ?? {};

/** @param {Record<string, Try>} tries @returns {PlayerRecord | null} */
export function totalsOf(tries) {
  const over = Object.values(tries).filter((each) => each.solved !== null);
  const solved = over.filter((each) => each.solved).length;
  return over.length ? { tried: over.length, solved } : null;
}

/** This browser chooses the puzzles and keeps the tries, for a visitor and offline. */
export class BrowserReferee {
  #slot = progressSlot();
  /** Stands in where storage is blocked or full. @type {Progress} */
  #progress = { level: FIRST_LEVEL, tries: {} };
  /** @type {Row[] | null} */
  #rows = null;
  #shared;

  /** @param {Entry | null} shared A puzzle from someone's game, which came with the page. */
  constructor(shared) {
    this.#shared = shared;
  }

  /** @param {string} [goal] */
  async next(goal) {
    this.#rows ??= await loadBundle();
    const { level, tries } = this.#read();
    const unfinished = this.#rows.find(([id]) => tries[id]?.solved === null);
    if (unfinished) return this.open(unfinished[0]);
    const suitable = this.#rows.filter((row) => !goal || row[1] === goal);
    const untried = suitable.filter(([id]) => !tries[id]);
    const nearest = (untried.length ? untried : suitable)
      .map((row) => ({ id: row[0], distance: Math.abs(row[3] - level) + Math.random() }))
      .sort((one, other) => one.distance - other.distance)
      .slice(0, NEAREST);
    const { id } = nearest[Math.floor(Math.random() * nearest.length)];
    tries[id] = { moves: [], solved: null };
    this.#slot.write(this.#progress);
    return this.open(id);
  }

  /** @param {string} id */
  async open(id) {
    return this.#describe(await this.#entry(id), this.#read());
  }

  /** @param {Puzzle} puzzle @param {string[]} moves @param {boolean} giveUp */
  async play(puzzle, moves, giveUp) {
    const entry = await this.#entry(puzzle.id);
    const progress = this.#read();
    const stored = tryAt(puzzle, progress);
    if (stored.solved === null && beginsWith(moves, stored.moves)) {
      const solved = verdictOn(puzzle, moves) ?? (giveUp ? false : null);
      progress.tries[puzzle.id] = { moves, solved };
      if (solved !== null) {
        const level = progress.level + (solved ? STEP_UP : -STEP_DOWN);
        progress.level = Math.min(HARDEST, Math.max(EASIEST, level));
      }
      this.#slot.write(progress);
    }
    return this.#describe(entry, progress);
  }

  #read() {
    if (this.#slot.isStale) this.#progress = this.#slot.read().value ?? this.#progress;
    return this.#progress;
  }

  /** @param {string} id */
  async #entry(id) {
    if (this.#shared?.puzzle.id === id) return this.#shared;
    this.#rows ??= await loadBundle();
    const row = this.#rows.find(([each]) => each === id);
    if (row) return entryFrom(row);
    throw new PlayerError(gettext("This puzzle is not among those that work offline."));
  }

  /** @param {Entry} entry @param {Progress} progress @returns {Attempt} */
  #describe({ puzzle, beneath }, progress) {
    const { moves, solved } = tryAt(puzzle, progress);
    return {
      puzzle,
      moves,
      result: solved === null ? null : { solved, beneath, rating: null, gain: null },
      player: totalsOf(progress.tries),
    };
  }
}

/** A stored line that cannot be played is dropped. @param {Puzzle} puzzle @param {Progress} progress */
function tryAt(puzzle, { tries }) {
  try {
    verdictOn(puzzle, tries[puzzle.id].moves);
    return tries[puzzle.id];
  } catch {
    return { moves: [], solved: null };
  }
}

/** @param {any} data @returns {Progress | null} */
function decode({ level, tries }) {
  const isSound = Object.values(tries).every(({ moves }) => Array.isArray(moves));
  return isAmount(level) && isSound ? { level, tries } : null;
}

/**
 * @typedef {[id: string, goal: import("./goals.js").Goal, length: number, difficulty: number,
 *   stock: number, down: string, up: string, foundations: string, sequences: string,
 *   beneath: string]} Row
 * @typedef {{puzzle: Puzzle, beneath: string[]}} Entry
 */

/** Fetches the shipped puzzles, which tools/bundle_puzzles.py writes. @returns {Promise<Row[]>} */
function loadBundle() {
  return fetch(new URL("../../js/puzzles/puzzles.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => {
      throw new ApiError(0);
    });
}

/** @param {Row} row @returns {Entry} */
export function entryFrom([id, goal, length, , stock, down, up, foundations, sequences, beneath]) {
  const layout = {
    columns: pilesIn(up).map((cards, index) => ({ down: Number(down[index]), up: cards })),
    stock,
    foundations: pilesIn(foundations),
    sequences: sequences ? pilesIn(sequences) : [],
  };
  const view = withLegal(layout, STANDARD);
  return {
    puzzle: { id, goal, length, rules: STANDARD, view, rated: false, my_game: null },
    beneath: beneath.split(" "),
  };
}

/** @param {string} text */
const pilesIn = (text) => text.split(" ").map((pile) => [...(pile.match(/../g) ?? [])]);
