/**
 * Keeps a leaderboard up to date. The socket sends everyone the same top page; what is personal
 * (the viewer's own row, a later page) is fetched after a change, less often the larger the crowd.
 */

import { follow } from "../contests/feed.js";
import { api } from "../site/api.js";

/** @typedef {import("./types.js").Leaderboard} Leaderboard */

const PAUSE_PER_PLAYER_MS = 20;
const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

export class Follower {
  #board;
  #options;
  #unfollow;
  #stale = false;
  #fetching = false;
  #life = new AbortController();

  /**
   * @param {Leaderboard} board As the page came.
   * @param {object} options
   * @param {number} options.limit The rows on a page.
   * @param {boolean} options.signedIn
   * @param {(board: Leaderboard) => void} options.onChange
   * @param {(trouble: string) => void} options.onTrouble With "" once all is well again.
   */
  constructor(board, options) {
    this.#board = board;
    this.#options = options;
    this.#unfollow = follow(`/ws/v1/leaderboards/${board.period}?players=${board.players}`, {
      onNews: (top, first) => this.#hear(top, first),
      onTrouble: options.onTrouble,
    });
    const { signal } = this.#life;
    document.addEventListener("visibilitychange", () => this.#fetchWhileStale(), { signal });
  }

  stop() {
    this.#life.abort();
    this.#unfollow();
  }

  /** @param {Leaderboard} top @param {boolean} first After a gap, anything may differ. */
  #hear({ sealed, total, average, histogram, entries }, first) {
    const { limit, signedIn } = this.#options;
    const isTop = this.#board.offset === 0;
    const page = isTop ? { entries: entries.slice(0, limit) } : {};
    const changed = this.#change({ sealed, total, average, histogram, ...page });
    if ((changed || first) && (signedIn || !isTop)) {
      this.#stale = true;
      this.#fetchWhileStale();
    }
  }

  /** @param {Partial<Leaderboard>} changes @returns {boolean} Whether anything differed. */
  #change(changes) {
    const before = JSON.stringify(this.#board);
    this.#board = { ...this.#board, ...changes };
    if (this.#life.signal.aborted || JSON.stringify(this.#board) === before) return false;
    this.#options.onChange(this.#board);
    return true;
  }

  async #fetchWhileStale() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#stale && !document.hidden && !this.#life.signal.aborted) {
      const pause = Math.min(LONGEST_PAUSE_MS, this.#board.total * PAUSE_PER_PLAYER_MS);
      // Everyone hears of a change at the same moment, and should not all ask at once.
      await wait(pause * Math.random());
      this.#stale = false;
      await this.#fetch().catch(() => {
        this.#stale = true;
      });
      await wait(Math.max(SHORTEST_PAUSE_MS, pause / 2));
    }
    this.#fetching = false;
  }

  async #fetch() {
    const { period, players, offset } = this.#board;
    const query = `period=${period}&players=${players}&offset=${offset}&limit=${this.#options.limit}`;
    const { me, would_place, entries } = await api("GET", `/daily/leaderboard?${query}`);
    this.#change({ me, would_place, ...(offset ? { entries } : {}) });
  }
}

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
