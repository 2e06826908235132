/** One versioned JSON document in localStorage, with a name for each way that can go wrong. */

/** @typedef {"damaged" | "newer" | "blocked" | "full"} Problem */

const DAMAGED = ".damaged";

/** @template T */
export class Slot {
  #version;
  #decode;
  /** The text last read or written here. @type {string | null} */
  #seen = null;
  #isNewer = false;

  /**
   * @param {string} key
   * @param {number} version
   * @param {(data: any) => T | null} decode gives null, or throws, for data that it cannot use
   */
  constructor(key, version, decode) {
    this.key = key;
    this.#version = version;
    this.#decode = decode;
  }

  /** Whether something else, such as another tab, has written since this slot last looked. */
  get isStale() {
    return unlessBlocked(() => localStorage.getItem(this.key) !== this.#seen) ?? false;
  }

  /** @returns {{value: T | null, problem: Problem | null}} */
  read() {
    this.#isNewer = false;
    try {
      this.#seen = localStorage.getItem(this.key);
    } catch {
      return { value: null, problem: "blocked" };
    }
    if (this.#seen === null) return { value: null, problem: null };
    try {
      const data = JSON.parse(this.#seen);
      this.#isNewer = Number.isInteger(data.version) && data.version > this.#version;
      if (this.#isNewer) return { value: null, problem: "newer" };
      const value = data.version === this.#version ? this.#decode(data) : null;
      if (value !== null) return { value, problem: null };
    } catch {
      // The text is not JSON, or not the shape that `decode` expects.
    }
    this.setAside();
    return { value: null, problem: "damaged" };
  }

  /** Never writes over a newer release's data. @param {T} value @returns {Problem | null} */
  write(value) {
    if (this.#isNewer) return "newer";
    const text = JSON.stringify({ version: this.#version, ...value });
    const problem = store(this.key, text);
    if (!problem) this.#seen = text;
    return problem;
  }

  remove() {
    for (const key of [this.key, this.key + DAMAGED])
      unlessBlocked(() => localStorage.removeItem(key));
  }

  /** Keeps a copy of damaged text, which a person may still be able to read. */
  setAside() {
    store(this.key + DAMAGED, this.#seen ?? "");
  }
}

/** Gives null if storage throws, as it does when blocked. @template T @param {() => T} use */
export function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** The keys of the slots that begin with `prefix`. @param {string} prefix */
export function keysFrom(prefix) {
  const length = unlessBlocked(() => localStorage.length) ?? 0;
  const keys = Array.from({ length }, (_, index) => localStorage.key(index) ?? "");
  return keys.filter((key) => key.startsWith(prefix) && !key.endsWith(DAMAGED));
}

/** @param {string} key @param {string} text @returns {Problem | null} */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return null;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError"
      ? "full"
      : "blocked";
  }
}

/** @param {unknown} value */
export const isAmount = (value) => Number.isFinite(value) && Number(value) >= 0;

/** Keeps a text for this tab alone. Returns the one before, or null. @param {string} key @param {string} text */
export function swapInTab(key, text) {
  return unlessBlocked(() => {
    const before = sessionStorage.getItem(key);
    sessionStorage.setItem(key, text);
    return before;
  });
}

/** Letters and digits. `crypto.randomUUID` is missing over plain HTTP. */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}
