/**
 * Queues that are not this page's present one: those that other pages left in storage, and its own
 * if the game moved on while it was offline. One at a time, each is either resumed or written off.
 */

import { resume } from "./ledger.js";

/** @import {Action, Ledger, Queue} from "./ledger.js" */
/** @import {StoredQueue} from "./outbox.js" */

export class Backlog {
  #outbox;
  #send;
  #terms;
  /** @type {StoredQueue[]} */
  #waiting;
  /** This page's own, which storage may have refused. @type {Set<StoredQueue>} */
  #own = new Set();
  /** Actions of the first queue that have been asked about. @type {Set<string> | null} */
  #doubtful = null;
  /** @type {Set<string>} */
  #lost = new Set();

  /**
   * @param {import("./outbox.js").Outbox} outbox
   * @param {(action: Action) => void} send
   * @param {import("./ledger.js").Terms} terms
   */
  constructor(outbox, send, terms) {
    this.#outbox = outbox;
    this.#send = send;
    this.#terms = terms;
    this.#waiting = outbox.others();
  }

  /** How many actions wait. Two tabs may hold the same ones. */
  get size() {
    return new Set(this.#waiting.flatMap(({ queue }) => idsOf(queue))).size;
  }

  /** Call on each new connection. @param {Queue} overtaken This page's queue, if it no longer fits. */
  refresh(overtaken) {
    if (overtaken.length > 0) this.#own.add({ queue: overtaken, ...this.#outbox.setAside() });
    this.#waiting = [...this.#own, ...this.#outbox.others()];
    this.#doubtful = null;
  }

  /** @param {import("./ledger.js").Report} report */
  hear({ id, type }) {
    if (id && this.#doubtful?.delete(id) && type === "refused") this.#lost.add(id);
  }

  /**
   * Deals with as many queues as it can for now.
   * @param {Ledger} ledger
   * @returns {Ledger} The same one, or one with a resumed queue, which has been sent.
   */
  advance(ledger) {
    let latest = ledger;
    while (this.#waiting.length > 0) {
      const [first] = this.#waiting;
      if (!this.#doubtful) {
        if (!latest.confirmed || latest.queue.length > 0) break;
        const resumed = resume(latest.confirmed, first.queue, this.#terms);
        if (resumed) latest = this.#adopt(resumed);
        else this.#writeOff(first.queue, latest.confirmed.seq);
      }
      if (this.#doubtful?.size) break;
      this.#doubtful = null;
      this.#waiting.shift();
      this.#own.delete(first);
      if (this.#outbox.isKept) first.remove();
    }
    return latest;
  }

  /** How many actions were lost. It is given once, when nothing is left in doubt. */
  takeLost() {
    if (this.#waiting.length > 0) return 0;
    const { size } = this.#lost;
    this.#lost.clear();
    return size;
  }

  discard() {
    for (const { remove } of this.#waiting.splice(0)) remove();
  }

  /** @param {Ledger} ledger */
  #adopt(ledger) {
    this.#outbox.keep(ledger.queue);
    for (const { action } of ledger.queue) this.#send(action);
    return ledger;
  }

  /**
   * An action may have been stored with only its answer lost, and the server says so if it is sent
   * again. That cannot play it, since its number is already taken.
   * @param {Queue} queue
   * @param {number} seq Where the game stands.
   */
  #writeOff(queue, seq) {
    const earlier = queue.filter(({ action }) => action.seq <= seq);
    for (const id of idsOf(queue.slice(earlier.length))) this.#lost.add(id);
    this.#doubtful = new Set(idsOf(earlier));
    for (const { action } of earlier) this.#send(action);
  }
}

/** @param {Queue} queue */
const idsOf = (queue) => queue.map(({ action }) => action.id);
