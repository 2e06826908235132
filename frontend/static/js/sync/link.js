/** A JSON socket that finds out when it is dead, and comes back by itself. */

const QUIET_MS = 10_000;
const PATIENCE_MS = 5_000;
const HANDSHAKE_MS = 15_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const LAST_URGENT_RETRY_MS = 2_000;

/** Close codes after which another try would get the same answer. */
export const FINAL_CLOSES = { signedOut: 4401, forbidden: 4403, notFound: 4404, tooMany: 4429 };

/**
 * @typedef {object} LinkHandlers
 * @property {(message: any, first: boolean) => void} onMessage `first` marks a new connection.
 * @property {() => boolean} [isUrgent] Whether waiting costs the player, who then tries sooner.
 * @property {() => void} [onDown] The link is lost, and will be tried again.
 * @property {(code: number, reason: string) => void} [onEnd] The server has closed it for good.
 *   `reason` is its own sentence, if it gave one.
 */

/**
 * Half of the wait is random, so that a restarted server does not get everyone back at once.
 * @param {number} failures
 */
export function retryDelay(failures, isUrgent = false) {
  const last = isUrgent ? LAST_URGENT_RETRY_MS : LAST_RETRY_MS;
  const longest = Math.min(last, FIRST_RETRY_MS * 2 ** failures);
  return (longest * (1 + Math.random())) / 2;
}

/** @type {Set<Link>} */
const links = new Set();

/** Any socket passes on the account's settings, so this opens one only if the page has none. */
export function followSettings() {
  if (links.size === 0) new Link("/ws/v1/settings", { onMessage() {} });
}

/** The server must speak first, and answer every message, `{"type": "ping"}` included. */
export class Link {
  #url;
  #handlers;
  /** @type {WebSocket | null} */
  #socket = null;
  #heard = false;
  #awaitingReply = false;
  #activeAt = 0;
  #failures = 0;
  #turnedAway = "";
  /** The one thing due next: a ping, giving up on a reply, or another try. */
  #timer = 0;
  #listening = new AbortController();

  /**
   * @param {string} path
   * @param {LinkHandlers} handlers
   */
  constructor(path, handlers) {
    // A socket that is given the revision of the account's settings tells of any newer ones.
    const saved = JSON.parse(document.documentElement.dataset.settings ?? "null");
    const url = new URL(path, location.href);
    if (saved) url.searchParams.set("settings", saved.revision);
    this.#url = url.href.replace(/^http/, "ws");
    this.#handlers = handlers;
    links.add(this);
    const { signal } = this.#listening;
    // Timers stand still while a phone sleeps, and its sockets die without a word.
    const wake = () => document.hidden || this.wake();
    document.addEventListener("visibilitychange", wake, { signal });
    for (const name of ["online", "offline", "pageshow", "focus"]) {
      window.addEventListener(name, wake, { signal });
    }
    this.#connect();
  }

  /**
   * @param {object} message
   * @returns {boolean} False if the link is down: nothing is kept for later.
   */
  send(message) {
    if (!this.#socket || !this.#heard) return false;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitingReply) this.#after(PATIENCE_MS, () => this.reconnect());
    this.#awaitingReply = true;
    return true;
  }

  /** Check the link now: ping if it was lately alive, and otherwise connect without waiting. */
  wake() {
    if (this.#listening.signal.aborted) return;
    const overslept = this.#socket && Date.now() - this.#activeAt > QUIET_MS + 2 * PATIENCE_MS;
    if (overslept) this.reconnect();
    if (this.#socket) this.send({ type: "ping" });
    else this.#connect();
  }

  /** Give up on this connection, and make another. */
  reconnect() {
    if (this.#listening.signal.aborted) return;
    this.#hangUp();
    this.#after(retryDelay(this.#failures++, this.#handlers.isUrgent?.()), () => this.#connect());
    this.#handlers.onDown?.();
  }

  close() {
    links.delete(this);
    this.#listening.abort();
    this.#hangUp();
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#activeAt = Date.now();
    this.#turnedAway = "";
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#closed(code);
    this.#after(HANDSHAKE_MS, () => this.reconnect());
  }

  /** @param {{type: string, message?: string}} message */
  #receive(message) {
    if (message.type === "settings") {
      document.dispatchEvent(new CustomEvent("savedsettings", { detail: message }));
      return;
    }
    const first = !this.#heard;
    if (first && message.type === "refused") {
      // Not a greeting: the server is turning us away, and closes next.
      this.#turnedAway = message.message ?? "";
      return;
    }
    // A server that greets and then fails at once must not be retried at full speed.
    if (!first) this.#failures = 0;
    this.#heard = true;
    this.#activeAt = Date.now();
    this.#awaitingReply = false;
    this.#after(QUIET_MS, () => this.send({ type: "ping" }));
    this.#handlers.onMessage(message, first);
  }

  /** @param {number} code */
  #closed(code) {
    if (Object.values(FINAL_CLOSES).includes(code)) {
      this.close();
      this.#handlers.onEnd?.(code, this.#turnedAway);
    } else {
      this.reconnect();
    }
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#heard = false;
    this.#awaitingReply = false;
  }

  /**
   * @param {number} delay
   * @param {() => void} task
   */
  #after(delay, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, delay);
  }
}
