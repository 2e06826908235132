/** Starting a race. A new or busy site may need a moment to prove a deal. */

import { toast } from "../site/announce.js";
import { ApiError, api } from "../site/api.js";
import { leaveFor } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { remember } from "./choice.js";

const PATIENCE_MS = 120_000;

/**
 * Repeats a request for as long as the server says that no deal is ready.
 * @template T
 * @param {() => Promise<T> | T} request
 */
export async function untilDealt(request) {
  const began = Date.now();
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const wait = error instanceof ApiError && error.status === 503 && error.retryAfter;
      if (!wait || Date.now() - began > PATIENCE_MS) throw error;
      toast(gettext("Getting a winnable deal ready. The race will start by itself."));
      await new Promise((resume) => setTimeout(resume, 1000 * wait));
    }
  }
}

/** @param {import("./types.js").Format} format @param {number} level */
export async function raceComputer(format, level) {
  remember({ format, level, promoted: false });
  const race = await untilDealt(() => api("POST", "/races/computer", { format, level }));
  await leaveFor(race.url);
}
