/** Asking the coach a question, and following its answer as it grows. */

import { ApiError, api, isOutage } from "../site/api.js";
import { PlayerError } from "../site/failures.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {"hint" | "objection" | "outlook" | "review" | "judgement"} Question
 * @typedef {string | {deal: string, rules: string, moves: string[]}} AskedGame
 *   The id of a game on the server, or a numbered deal and its moves.
 * @typedef {object} Job
 * @property {string} id
 * @property {string} status
 * @property {number} ahead
 * @property {any} result
 * @property {string} error
 * @property {boolean} can_try_longer
 *
 * @typedef {{signal?: AbortSignal, onProgress?: (job: Job) => void, longer?: boolean}} Following
 */

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 700;
/** A job outlives a restart of the server, so failed looks are forgiven for about half a minute. */
const MISSES_FORGIVEN = 40;
const OFFLINE = gettext(
  "The coach runs on the server, which cannot be reached. Try again when online.",
);

/**
 * @param {Question} question
 * @param {AskedGame} game
 * @param {Following} [following]
 * @returns {Promise<Job | null>} The finished job, or null if `signal` was aborted first.
 */
export async function runJob(question, game, { signal, onProgress, longer = false } = {}) {
  let job = await submit(question, game, longer).catch(explain);
  let misses = 0;
  for (let pause = FIRST_PAUSE_MS; !signal?.aborted; pause *= 1.5) {
    if (job.status === "done") return job;
    if (job.status === "failed") throw new PlayerError(job.error);
    onProgress?.(job);
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, LONGEST_PAUSE_MS)));
    try {
      job = await api("GET", `/coach/jobs/${job.id}`);
      misses = 0;
    } catch (error) {
      if (!isOutage(error) || ++misses > MISSES_FORGIVEN) explain(error);
    }
  }
  return null;
}

/** What to say while a job waits its turn; null if it is next. @param {Job} job */
export function placeInQueue({ ahead }) {
  return ahead > 0
    ? gettext("The coach is busy: you are number %(place)s in its queue.", { place: ahead + 1 })
    : null;
}

/** @param {Question} question @param {AskedGame} game @param {boolean} longer @returns {Promise<Job>} */
function submit(question, game, longer) {
  const route = `/coach/${question}?wait=true${longer ? "&longer=true" : ""}`;
  if (typeof game === "string") return api("POST", `/games/${game}${route}`);
  const { deal, rules, moves } = game;
  return api("POST", route, { deal, rules, moves });
}

/** @param {unknown} error @returns {never} */
function explain(error) {
  throw error instanceof ApiError && error.status === 0 ? new PlayerError(OFFLINE) : error;
}
