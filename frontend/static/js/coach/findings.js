/** A review's results as words and as a chart. Pure. Position n is the one after n moves. */

import { theCard } from "../rules/card-words.js";
import { indexOf, pilesOf } from "../rules/moves.js";
import { stepOf } from "../rules/view.js";
import { gettext, pgettext } from "../words/i18n.js";

/**
 * @typedef {"winnable" | "unknown" | "lost"} Verdict
 * @typedef {{position: number, played: string, better: string, proved: boolean}} Mistake
 * @typedef {object} Review
 * @property {number} progress
 * @property {Verdict[]} verdicts
 * @property {number | null} last_winnable
 * @property {string[]} line
 * @property {number | null} first_lost
 * @property {string} why_lost
 * @property {Mistake | null} mistake
 */

/** @type {Record<Verdict, {tone: import("../site/chart.js").Tone, label: string}>} */
export const VERDICTS = {
  winnable: { tone: "good", label: pgettext("position", "Winnable") },
  unknown: { tone: "neutral", label: pgettext("position", "Not known") },
  lost: { tone: "bad", label: pgettext("position", "Lost") },
};

/** Claims no more than was proved. @param {Review} review A finished one. */
export function summarise({ verdicts, last_winnable, line, first_lost, why_lost, mistake }) {
  const lost =
    first_lost === null
      ? ""
      : ` ${gettext("After move %(move)s it was lost.", { move: first_lost })} ${why_lost}`;
  if (mistake?.proved) {
    const headline = gettext("Move %(move)s lost the game", { move: mistake.position + 1 });
    return { headline, detail: `${gettext("Until then it could be won.")} ${why_lost}` };
  }
  if (mistake) {
    const move = mistake.position + 1;
    const detail =
      gettext("Until then the game could be won. A win after it is not ruled out.") + lost;
    return { headline: gettext("No win was found after move %(move)s", { move }), detail };
  }
  if (last_winnable === verdicts.length - 1) {
    if (line.length === 0)
      return { headline: gettext("A win"), detail: gettext("No move gave the game away.") };
    return {
      headline: gettext("It can still be won"),
      detail: gettext("No move so far has given the game away."),
    };
  }
  if (first_lost === 0) return { headline: gettext("This deal cannot be won"), detail: why_lost };
  const detail = gettext("The solver found none even from the start, so it blames no move.") + lost;
  return { headline: gettext("No win was found"), detail };
}

/** Each reaches half a move beyond its positions, so that one position shows too. @param {Verdict[]} verdicts */
export function bandsOf(verdicts) {
  return [...new Set(verdicts)].map((verdict) => ({
    from: Math.max(0, verdicts.indexOf(verdict) - 0.5),
    to: Math.min(verdicts.length - 1, verdicts.lastIndexOf(verdict) + 0.5),
    ...VERDICTS[verdict],
  }));
}

/**
 * Short enough for a caption, and it names the cards, since columns alone are hard to picture.
 * @param {import("../rules/position.js").Position} before
 * @param {string} move
 */
export function nameMove({ view, rules }, move) {
  const { from, to } = pilesOf(move);
  if (to === null) return gettext("Deal a row");
  const { count } = stepOf(view, move, rules);
  const [head] = view.columns[indexOf(from)].up.slice(-count);
  const isRun = count > 1;
  const source = { card: theCard(head), column: indexOf(from) + 1 };
  if (to[0] !== "t") {
    return isRun
      ? gettext("Send the run from %(card)s in column %(column)s home", source)
      : gettext("Send %(card)s in column %(column)s home", source);
  }
  const under = view.columns[indexOf(to)].up.at(-1);
  if (!under) {
    return isRun
      ? gettext("Move the run from %(card)s in column %(column)s to an empty column", source)
      : gettext("Move %(card)s in column %(column)s to an empty column", source);
  }
  const values = { ...source, target: theCard(under) };
  return isRun
    ? gettext("Move the run from %(card)s in column %(column)s onto %(target)s", values)
    : gettext("Move %(card)s in column %(column)s onto %(target)s", values);
}
