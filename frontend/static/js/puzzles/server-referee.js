/** For a player who is signed in: the server chooses the puzzles, and checks each move. */

import { ApiError, api, isOutage } from "../site/api.js";
import { Slot } from "../site/slot.js";
import { beginsWith } from "./goals.js";
import { latestTry } from "./latest-try.js";

/** @import {Attempt} from "./types.js" */

/** @typedef {{player: string, id: string, moves: string[], giveUp: boolean}} Unsent */

const CONFLICT = 409;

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

  async next() {
    await this.#catchUp();
    return this.#keep(await api("POST", "/puzzles/next"));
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

  /** @param {{id: string}} puzzle @param {string[]} moves @param {boolean} giveUp */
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
    const attempt = await api("POST", `/puzzles/${id}/moves`, { moves, give_up: giveUp }).catch(
      (error) => {
        if (error instanceof ApiError && error.status === CONFLICT) {
          return api("GET", `/puzzles/${id}`);
        }
        throw error;
      },
    );
    const waiting = this.#unsent.read().value;
    const isSent = waiting && beginsWith(moves, waiting.moves) && waiting.giveUp === giveUp;
    if (waiting?.id === id && (isSent || attempt.result)) this.#unsent.remove();
    return this.#keep(attempt);
  }
}
