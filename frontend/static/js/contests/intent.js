/**
 * What a player asked for on one page, for a later page to carry out. It is kept in the tab and
 * not in the address, so that no link can put anyone in a contest.
 */

const KEY = "rouge-noir.intent";

export const QUICK_MATCH = "quick-match";

/** Returns the intent that it replaces. @param {string} wish A contest's id, or QUICK_MATCH. */
export function intend(wish) {
  try {
    const before = sessionStorage.getItem(KEY);
    sessionStorage.setItem(KEY, wish);
    return before;
  } catch {
    // With storage blocked, it takes one more click.
    return null;
  }
}

/** True once. @param {string} wish */
export const wasIntended = (wish) => intend("") === wish;
