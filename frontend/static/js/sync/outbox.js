/** Keeps unacknowledged actions in the browser's storage. docs/formats.md describes the format. */

import { isAmount, keysFrom, randomId, Slot } from "../site/slot.js";

/** @import {Queue} from "./ledger.js" */

/** @typedef {{queue: Queue, remove: () => void}} StoredQueue */

const PREFIX = "rouge-noir.unsent.";
const VERSION = 1;
export const MAX_QUEUES = 20;
export const MAX_AGE_DAYS = 30;
const DAY_MS = 24 * 3600 * 1000;

/** Each page writes under a key of its own, so that no tab writes over another's moves. */
export class Outbox {
  /** It is false if storage has refused the present queue. */
  isKept = true;
  #prefix;
  #slot;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#prefix = `${PREFIX}${gameId}.`;
    this.#slot = slotAt(this.#prefix + randomId());
    removeOldQueues(this.#prefix);
  }

  /** @param {Queue} queue */
  keep(queue) {
    if (queue.length === 0) this.#slot.remove();
    this.isKept = queue.length === 0 || !this.#slot.write({ savedAt: Date.now(), queue });
  }

  /** Starts a new queue. The present one stays in storage until it is removed. */
  setAside() {
    const slot = this.#slot;
    this.#slot = slotAt(this.#prefix + randomId());
    this.isKept = true;
    return { remove: () => slot.remove() };
  }

  /** What other pages, open or closed, have left for this game, newest first. */
  others() {
    return storedQueues(this.#prefix).filter(({ key }) => key !== this.#slot.key);
  }
}

/** @param {string} gameId */
export const queuesOf = (gameId) => storedQueues(`${PREFIX}${gameId}.`);

/** Those of the game being opened are tried first, however old. @param {string} spared */
function removeOldQueues(spared) {
  for (const [index, { key, savedAt, remove }] of storedQueues(PREFIX).entries()) {
    const isOld = index >= MAX_QUEUES || Date.now() - savedAt > MAX_AGE_DAYS * DAY_MS;
    if (isOld && !key.startsWith(spared)) remove();
  }
}

/** Lists the queues, newest first. A damaged one is removed. @param {string} prefix */
function storedQueues(prefix) {
  const queues = keysFrom(prefix).flatMap((key) => {
    const slot = slotAt(key);
    const { value, problem } = slot.read();
    if (problem === "damaged") slot.remove();
    // Its page may still be open, and have added to it since.
    const remove = () => void (slot.isStale || slot.remove());
    return value ? [{ ...value, key, remove }] : [];
  });
  return queues.sort((a, b) => b.savedAt - a.savedAt);
}

/** @param {string} key */
const slotAt = (key) => new Slot(key, VERSION, decode);

/** @param {any} data @returns {{savedAt: number, queue: Queue} | null} */
function decode({ savedAt, queue }) {
  /** @param {Queue[number]} entry */
  const isSound = ({ action }) =>
    ["move", "undo", "resign"].includes(action.type) &&
    Number.isInteger(action.seq) &&
    typeof action.id === "string";
  return isAmount(savedAt) && queue.length > 0 && queue.every(isSound) ? { savedAt, queue } : null;
}
