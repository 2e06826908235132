/** A new or busy site may need a moment to prove a deal. */

import { toast } from "../site/announce.js";
import { ApiError } from "../site/api.js";
import { gettext } from "../words/i18n.js";

const PATIENCE_MS = 120_000;

/**
 * Repeats a request for as long as the server says that no deal is ready.
 * @template T
 * @param {() => Promise<T> | T} request
 */
export async function untilDealt(
  request,
  excuse = gettext("Getting a winnable deal ready. The race will start by itself."),
) {
  const began = Date.now();
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const wait = error instanceof ApiError && error.status === 503 && error.retryAfter;
      if (!wait || Date.now() - began > PATIENCE_MS) throw error;
      toast(excuse);
      await new Promise((resume) => setTimeout(resume, 1000 * wait));
    }
  }
}
