/** How a racer did against computers, which are in no rank and no count of players. */

import { formatList, formatNumber } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @typedef {{level: number, outcome: "beaten" | "tied" | "lost"}} Rival */
/** @typedef {Record<Rival["outcome"], (count: number, values: {levels: string}) => string>} Wording */

export const LEVELS = [1, 2, 3, 4, 5];

/** @type {Wording} */
const FINAL = {
  beaten: (count, values) =>
    ngettext("You beat level %(levels)s.", "You beat levels %(levels)s.", count, values),
  tied: (count, values) =>
    ngettext("You tied with level %(levels)s.", "You tied with levels %(levels)s.", count, values),
  lost: (count, values) =>
    ngettext("You lost to level %(levels)s.", "You lost to levels %(levels)s.", count, values),
};
/** @type {Wording} */
const SO_FAR = {
  beaten: (count, values) =>
    ngettext("You lead level %(levels)s.", "You lead levels %(levels)s.", count, values),
  tied: (count, values) =>
    ngettext(
      "You are even with level %(levels)s.",
      "You are even with levels %(levels)s.",
      count,
      values,
    ),
  lost: (count, values) =>
    ngettext("You trail level %(levels)s.", "You trail levels %(levels)s.", count, values),
};

/** @param {Rival[]} computers @param {Rival["outcome"]} outcome */
export const levelsWith = (computers, outcome) =>
  computers.filter((rival) => rival.outcome === outcome).map(({ level }) => level);

/** A sentence for each outcome that there was. @param {Rival[]} computers @param {boolean} final */
export function tellComputers(computers, final) {
  const outcomes = /** @type {const} */ (["beaten", "tied", "lost"]);
  const sentences = outcomes.map((outcome) => {
    const levels = levelsWith(computers, outcome).map((level) => formatNumber(level));
    const word = (final ? FINAL : SO_FAR)[outcome];
    return levels.length > 0 && word(levels.length, { levels: formatList(levels) });
  });
  return sentences.filter(Boolean).join(" ");
}

/** For a race with no other person in it. @param {Rival[]} computers */
export function headlineAgainst(computers) {
  const [beaten, lost] = [levelsWith(computers, "beaten"), levelsWith(computers, "lost")];
  const all = computers.length;
  if (beaten.length === all)
    return ngettext("You beat the computer!", "You beat the computers!", all);
  if (lost.length === 0) return gettext("A dead heat");
  return all === 1 ? gettext("The computer wins") : gettext("A computer wins");
}
