import { PlayerError } from "../site/failures.js";
import { gettext, ngettext } from "../words/i18n.js";

/**
 * What a table needs from a game, whether this browser keeps it or the server does.
 *
 * @typedef {BaseSession & Play} Session
 * @typedef {object} Play
 * @property {Snapshot} snapshot
 * @property {(move: string) => void} play
 * @property {() => void} undo
 * @property {() => void} resign
 */

/**
 * @typedef {object} Snapshot
 * @property {View | null} view Null until the game opens.
 * @property {string} rules
 * @property {Status} status
 * @property {boolean} ranked
 * @property {boolean} limitedUndo Undo stops where a card was last turned or dealt.
 * @property {boolean} canUndo
 * @property {string | null} redo The undone move that can be played again.
 * @property {number} moves
 * @property {number} cardsHome
 * @property {Step | null} last
 * @property {number} pending Actions that the server has not stored yet.
 * @property {Connection} connection
 */

/**
 * @typedef {import("../rules/view.js").View} View
 * @typedef {import("../rules/view.js").Step} Step
 * @typedef {"waiting" | "playing" | "won" | "resigned" | "closed"} Status
 * @typedef {"local" | "connecting" | "online" | "offline" | "ended"} Connection
 */

/**
 * Why a snapshot changed. `move` and `undo` are this player's, at this table; `reveal` confirms
 * them and names any predicted card; `sync` is a position that came from elsewhere.
 *
 * @typedef {"move" | "undo" | "reveal" | "sync" | "connection" | "end"} Cause
 * @typedef {{type: "change", cause: Cause}} Change
 * @typedef {{type: "refused" | "notice", message: string}} Remark
 * @typedef {(event: Change | Remark) => void} Listener
 */

/** @param {Snapshot} snapshot */
export function isOver({ status }) {
  return status !== "playing" && status !== "waiting";
}

/** @param {Snapshot} snapshot */
export function isPlayable(snapshot) {
  return whyNotPlayable(snapshot) === null;
}

/** @param {Snapshot} snapshot */
export function whyNotPlayable({ status, connection }) {
  if (connection === "ended") return gettext("This table is no longer connected.");
  if (status === "waiting") return gettext("The game has not started yet.");
  return status === "playing" ? null : gettext("This game is over.");
}

const LOOK_EVERY_MS = 20;
/** @satisfies {Record<string, (count: number) => string>} */
const WOULD_MISS = {
  coach: (count) =>
    ngettext(
      "The coach would miss %(count)s unsent move.",
      "The coach would miss %(count)s unsent moves.",
      count,
    ),
  review: (count) =>
    ngettext(
      "The review would miss %(count)s unsent move.",
      "The review would miss %(count)s unsent moves.",
      count,
    ),
  record: (count) =>
    ngettext(
      "The record would miss %(count)s unsent move.",
      "The record would miss %(count)s unsent moves.",
      count,
    ),
};

/**
 * The server answers for the moves that it has, so those on their way must arrive first. Rejects
 * if they cannot.
 * @param {Session} session
 * @param {keyof typeof WOULD_MISS} what What has to wait.
 */
export async function untilSaved(session, what) {
  while (session.snapshot.pending > 0) {
    const { connection, pending } = session.snapshot;
    if (connection === "offline" || connection === "ended") {
      const advice = gettext("Try again when the connection is back.");
      throw new PlayerError(`${WOULD_MISS[what](pending)} ${advice}`);
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}

/**
 * Undone moves are remembered until the game takes another path. Redo is an ordinary move.
 * @param {string[]} undone The move that redo would play is last.
 * @param {string} move
 * @returns {string[]} What can still be redone after `move`.
 */
export function undoneAfter(undone, move) {
  return undone.at(-1) === move ? undone.slice(0, -1) : [];
}

/** Both kinds of session extend this, for a clock and a way to tell the table what happens. */
export class BaseSession {
  /** @type {Set<Listener>} */
  #listeners = new Set();
  clock = new Clock();

  seconds() {
    return this.clock.seconds;
  }

  /** Returns the way to unsubscribe. @param {Listener} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close() {
    this.#listeners.clear();
  }

  /** @param {Change | Remark} event */
  emit(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }

  /** @param {string} message */
  refuse(message) {
    this.emit({ type: "refused", message });
  }
}

/** A practice clock stops this long after the last action. */
export const IDLE_SECONDS = 300;
/** A reading that is behind by less than this was only delayed on its way. */
const DELAY_SECONDS = 5;

/** A game's clock between two readings. It runs in real time, whether or not the page is shown. */
export class Clock {
  #reading = { seconds: 0, at: 0, runsFor: 0 };
  #shown = 0;

  /**
   * @param {number} seconds What the clock showed.
   * @param {number} at When, by `Date.now()`, which unlike `performance.now()` runs through sleep.
   * @param {number} runsFor How many seconds it runs on from then.
   */
  set(seconds, at, runsFor) {
    this.#reading = { seconds, at, runsFor };
    if (runsFor === 0 || this.#shown - seconds > DELAY_SECONDS) this.#shown = seconds;
  }

  /** It waits rather than go back, after a late reading or when a device's time is put back. */
  get seconds() {
    const { seconds, at, runsFor } = this.#reading;
    const passed = Math.min(Math.max(0, Date.now() - at) / 1000, runsFor);
    this.#shown = Math.max(this.#shown, seconds + passed);
    return this.#shown;
  }
}
