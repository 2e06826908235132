/** The lessons that have been finished in this browser. */

import { Slot } from "../site/slot.js";

/** @type {Slot<{done: string[]}>} */
const slot = new Slot("rouge-noir.lessons", 1, ({ done }) =>
  Array.isArray(done) ? { done } : null,
);

export const lessonsDone = () => slot.read().value?.done ?? [];

/** @param {string} name */
export const markDone = (name) => slot.write({ done: [...new Set([...lessonsDone(), name])] });
