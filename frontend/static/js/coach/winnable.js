import { api } from "../site/api.js";
import { PlayerError } from "../site/failures.js";
import { gettext } from "../words/i18n.js";

/** A link that is only half alive should not hold up a new game. */
const PATIENCE_MS = 2000;

/**
 * The number of a winnable deal: a fresh one from the server, or else one from the bundled list.
 * @param {string} rules
 * @param {string} difficulty
 * @returns {Promise<string>}
 */
export async function pickWinnable(rules, difficulty) {
  const fresh = await Promise.race([
    api("POST", `/winnable-deals/${difficulty}?rules=${rules}`).catch(() => null),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null)),
  ]);
  if (fresh) return fresh.deal;
  const lists = await fetch(new URL("../../js/coach/winnable.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => {
      throw new PlayerError(
        gettext("The list of winnable deals cannot be loaded. Choose a random deal."),
      );
    });
  const numbers = lists[rules][difficulty];
  return numbers[Math.floor(Math.random() * numbers.length)];
}
