import { pageData } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { newSave } from "./save.js";
import { readStatistics } from "./statistics.js";

/**
 * A new game of the kind that the player last chose. It is dealt at once, offline too, from the
 * lists that the page carries.
 * @param {string | null} [askedRules]
 */
export function usualSave(askedRules) {
  const rules = askedRules || settings.get("rules");
  /** @type {string[]} Empty for a random deal. */
  const listed = pageData("winnable-deals")?.[rules]?.[settings.get("dealKind")] ?? [];
  const { recent } = readStatistics().statistics;
  const numbers = listed.filter((number) => !recent.some(({ deal }) => deal === number));
  return newSave({ deal: numbers[Math.floor(Math.random() * numbers.length)], rules });
}
