/**
 * The way into a contest. What a player asked for on one page is kept for a later page to carry
 * out. It is in the tab and not in the address, so that no link can put anyone in a contest.
 */

import { toast } from "../site/announce.js";
import { ApiError } from "../site/api.js";
import { ensurePlayer } from "../site/guest-name.js";
import { onSubmit, reloadPage } from "../site/once.js";
import { swapInTab } from "../site/slot.js";
import { gettext } from "../words/i18n.js";

const KEY = "rouge-noir.intent";
const PATIENCE_MS = 120_000;

export const QUICK_MATCH = "quick-match";

/** With storage blocked, it takes one more click. @param {string} wish A contest's id, or QUICK_MATCH. */
export const intend = (wish) => swapInTab(KEY, wish);

/** An intent is reported only once. @param {string} wish */
export const wasIntended = (wish) => intend("") === wish;

/**
 * A visitor's way into a contest: a nickname or, if they go off to sign in, a place on their return.
 * @param {HTMLElement} element It is, or holds, the form and the links.
 * @param {string} id
 */
export function welcomeVisitor(element, id) {
  for (const link of element.querySelectorAll("a"))
    link.addEventListener("click", () => intend(id));
  return onSubmit(element, async () => {
    await ensurePlayer(element);
    // This page and its socket are still a visitor's, so a fresh one joins.
    intend(id);
    await reloadPage();
  });
}

/**
 * Repeats a request while no deal is ready: a new or busy site may need a moment to prove one.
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
