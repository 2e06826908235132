/** A game kept by the server. Actions show at once, and are rolled back if it refuses them. */

import { whyNot } from "../rules/scene.js";
import { predict } from "../rules/view.js";
import { isOver, isPlayable, whyNotPlayable } from "../table/session.js";
import { forecast } from "./forecast.js";
import { EMPTY_LEDGER, enqueue, receive, standingAt } from "./ledger.js";
import { Link } from "./link.js";

/**
 * @typedef {import("../table/session.js").Cause} Cause
 * @typedef {import("../table/session.js").Listener} Listener
 * @typedef {import("../table/session.js").Snapshot} Snapshot
 * @typedef {import("./ledger.js").Report} Report
 */

/** Resent together, this many stay inside the server's burst limit. */
export const MAX_PENDING = 200;

const OVERTAKEN =
  "This game moved on in another tab or device, so the board now shows that position.";
const TOO_LATE = "The game ended before your last move arrived.";
/** @type {Record<import("./ledger.js").Outcome, Cause>} */
const CAUSES = {
  unchanged: "connection",
  confirmed: "reveal",
  moved: "sync",
  overtaken: "sync",
  refused: "sync",
};

export class OnlineSession {
  /** @type {Snapshot} */
  snapshot;
  /** Why the server ended the connection for good, if it has. */
  ending = { code: 0, reason: "" };
  #terms;
  #link;
  #ledger = EMPTY_LEDGER;
  #confirmedAt = 0;
  /** @type {Snapshot["connection"]} */
  #connection = "connecting";
  /** @type {Set<Listener>} */
  #listeners = new Set();

  /** @param {{id: string, rules: string, ranked: boolean}} game */
  constructor({ id, rules, ranked }) {
    this.#terms = { rules, ranked };
    this.snapshot = this.#look();
    this.#link = new Link(`/ws/v1/games/${id}`, {
      onMessage: (message, first) => {
        if (message.type === "pong") this.#compare(message.seq);
        else this.#receive(message, first);
      },
      onDown: () => this.#setConnection("offline"),
      onEnd: (code, reason) => this.#end(code, reason),
    });
  }

  seconds() {
    const { confirmed } = this.#ledger;
    if (!confirmed) return 0;
    // Wall time, because performance.now() stops while a device sleeps and the server does not.
    const passed = Math.max(0, Date.now() - this.#confirmedAt) / 1000;
    return confirmed.seconds + Math.min(passed, confirmed.clock_runs_for ?? Infinity);
  }

  /** @param {string} move */
  play(move) {
    const { view, rules } = this.snapshot;
    if (!this.#mayAct() || !view) return;
    if (view.legal.includes(move)) {
      this.#act({ type: "move", move }, "move", predict(view, move, rules).step);
    } else {
      this.#refuse(whyNot(view, rules, move) ?? "That move is not open.");
    }
  }

  undo() {
    if (!this.#mayAct()) return;
    if (this.snapshot.canUndo) this.#act({ type: "undo" }, "undo");
    else this.#refuse("There is no move that can be undone.");
  }

  resign() {
    if (this.#mayAct()) this.#act({ type: "resign" }, "connection");
  }

  /** @param {Listener} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close() {
    this.#link.close();
    this.#listeners.clear();
  }

  #mayAct() {
    const obstacle = this.#obstacle();
    if (obstacle) this.#refuse(obstacle);
    return !obstacle;
  }

  #obstacle() {
    const { pending } = this.snapshot;
    if (!isPlayable(this.snapshot)) return whyNotPlayable(this.snapshot);
    if (this.#ledger.queue.at(-1)?.action.type === "resign") return "You have ended this game.";
    if (pending < MAX_PENDING) return null;
    return `${MAX_PENDING} moves are waiting to be saved. Play on when the connection is back.`;
  }

  /**
   * @param {import("./ledger.js").Intent} intent
   * @param {Cause} cause
   * @param {import("../table/session.js").Step} [step]
   */
  #act(intent, cause, step) {
    this.#ledger = enqueue(this.#ledger, intent, randomId(), step);
    this.#link.send(this.#ledger.queue[this.#ledger.queue.length - 1].action);
    this.#changed(cause);
  }

  /**
   * @param {Report} report
   * @param {boolean} greeting
   */
  #receive(report, greeting) {
    const before = this.snapshot;
    const { ledger, outcome } = receive(this.#ledger, report, greeting);
    if (ledger.confirmed === report) this.#confirmedAt = Date.now();
    this.#ledger = ledger;
    this.#connection = "online";
    if (greeting) for (const { action } of ledger.queue) this.#link.send(action);

    this.snapshot = this.#look();
    const ended = before.status === "playing" && isOver(this.snapshot);
    const opened = before.status === "waiting" && report.status !== "waiting";
    this.#emit({ type: "change", cause: ended ? "end" : opened ? "sync" : CAUSES[outcome] });
    if (outcome === "overtaken" || (outcome === "refused" && report.code === "stale")) {
      this.#emit({ type: "notice", message: report.status === "closed" ? TOO_LATE : OVERTAKEN });
    } else if (outcome === "refused") {
      this.#refuse(report.message ?? "The server refused that move.");
    }
  }

  /**
   * A heartbeat that is ahead of all we sent means that a state was lost on its way here.
   * @param {number} seq
   */
  #compare(seq) {
    const { confirmed, queue } = this.#ledger;
    if (seq > (confirmed?.seq ?? 0) + queue.length) this.#link.reconnect();
  }

  /** @param {number} code @param {string} reason */
  #end(code, reason) {
    const unsaved = this.#ledger.queue.length > 0;
    this.ending = { code, reason };
    this.#ledger = standingAt(this.#ledger.confirmed);
    this.#connection = "ended";
    this.#changed("sync");
    if (unsaved) this.#refuse("The moves that were not saved have been taken back.");
  }

  /** @param {Snapshot["connection"]} connection */
  #setConnection(connection) {
    this.#connection = connection;
    this.#changed("connection");
  }

  #look() {
    return { ...forecast(this.#ledger, this.#terms), connection: this.#connection };
  }

  /** @param {Cause} cause */
  #changed(cause) {
    this.snapshot = this.#look();
    this.#emit({ type: "change", cause });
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

function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(36)).join("");
}
