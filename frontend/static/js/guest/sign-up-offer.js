import { gettext, ngettext } from "../words/i18n.js";
import { readStatistics } from "./statistics.js";

/** Says what an account will and will not have of this browser's. It is empty for a newcomer. */
export function whatComesAlong() {
  const { played } = readStatistics().statistics.totals;
  if (played === 0) return "";
  const comes = gettext("Your settings and puzzles come along.");
  const stays = ngettext(
    "The statistics of your %(count)s practice game do not: they stay in this browser, under My games.",
    "The statistics of your %(count)s practice games do not: they stay in this browser, under My games.",
    played,
  );
  return `${comes} ${stays}`;
}
