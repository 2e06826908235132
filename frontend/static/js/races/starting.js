/** Starting a race with a computer, and the format and level that this browser last chose. */

import { untilDealt } from "../contests/intent.js";
import { LEVELS } from "../results/computers.js";
import { createAndOpen } from "../site/once.js";
import { Slot } from "../site/slot.js";

/**
 * @typedef {object} Choice
 * @property {import("./types.js").Format} format
 * @property {number} level
 * @property {boolean} promoted The level went up by itself, after a win at the one below.
 */

/** @type {Choice} */
const NEWCOMER = { format: "sprint", level: LEVELS[0], promoted: false };

/** @type {Slot<Choice>} */
const slot = new Slot("rouge-noir.races.choice", 1, ({ format, level, promoted }) =>
  ["sprint", "full"].includes(format) && LEVELS.includes(level)
    ? { format, level, promoted: promoted === true }
    : null,
);

export const lastChoice = () => slot.read().value ?? NEWCOMER;

/** @param {Partial<Choice>} change */
export function remember(change) {
  slot.write({ ...lastChoice(), ...change });
}

/** The level to try after beating these, if there is one. @param {number[]} beaten */
export function levelAfter(beaten) {
  return beaten.length > 0 ? LEVELS.find((level) => level > Math.max(...beaten)) : undefined;
}

/** A win at an easier level than the usual one changes nothing. @param {number[]} beaten */
export function promote(beaten) {
  const level = levelAfter(beaten);
  if (level && level > lastChoice().level) remember({ level, promoted: true });
}

/** @param {import("./types.js").Format} format @param {number} level */
export async function raceComputer(format, level) {
  remember({ format, level, promoted: false });
  await untilDealt(() => createAndOpen("/races/computer", { format, level }));
}
