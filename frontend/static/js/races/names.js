/** Races and racers in the reader's language, from the facts in a feed. */

import { formatList } from "../site/format.js";
import { shownName } from "../site/shown-name.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @typedef {import("./types.js").Outline} Outline */

const GRADES = {
  easy: gettext("easy deal"),
  medium: gettext("medium deal"),
  hard: gettext("hard deal"),
};

/** @param {{player: string}} runner */
export const nameOf = ({ player }) => shownName(player);

/** @param {import("./types.js").Runner[]} runners */
export const namesOf = (runners) => formatList(runners.map(nameOf));

/** @param {Outline} race */
export function raceTitle({ rated, rematch_of: previous, host }) {
  if (previous) return gettext("Rematch");
  return rated ? gettext("Quick match") : gettext("%(host)s’s race", { host: shownName(host) });
}

/** Its format, time and grade. @param {Outline} race */
export function raceFacts({ format, minutes, grade }) {
  return [
    format === "sprint" ? gettext("Sprint") : gettext("Full game"),
    ngettext("%(count)s minute", "%(count)s minutes", minutes),
    ...(grade ? [GRADES[grade]] : []),
  ];
}

/** The line above a race's title. @param {import("./types.js").Race} race */
export function raceSubtitle(race) {
  const rated = race.rated ? pgettext("race", "rated") : pgettext("race", "not rated");
  const privacy = race.listed ? [] : [gettext("private by link")];
  return [...raceFacts(race), rated, ...privacy].join(" · ");
}
