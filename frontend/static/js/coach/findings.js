/** A review's results as words and as a chart. Pure. Position n is the one after n moves. */

import { labelOf } from "../rules/card-words.js";
import { stepOf } from "../rules/legality.js";
import { indexOf, pilesOf } from "../rules/moves.js";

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
  winnable: { tone: "good", label: "Winnable" },
  unknown: { tone: "neutral", label: "Not known" },
  lost: { tone: "bad", label: "Lost" },
};

/** Claims no more than was proved. @param {Review} review A finished one. */
export function summarise({ verdicts, last_winnable, line, first_lost, why_lost, mistake }) {
  const lost = first_lost === null ? "" : ` After move ${first_lost} it was lost. ${why_lost}`;
  if (mistake?.proved) {
    const headline = `Move ${mistake.position + 1} lost the game`;
    return { headline, detail: `Until then it could be won. ${why_lost}` };
  }
  if (mistake) {
    const move = mistake.position + 1;
    const detail = `Until then the game could be won. A win after it is not ruled out.${lost}`;
    return { headline: `No win was found after move ${move}`, detail };
  }
  if (last_winnable === verdicts.length - 1) {
    if (line.length === 0) return { headline: "A win", detail: "No move gave the game away." };
    return { headline: "It can still be won", detail: "No move so far has given the game away." };
  }
  if (first_lost === 0) return { headline: "This deal cannot be won", detail: why_lost };
  const detail = `The solver found none even from the start, so it blames no move.${lost}`;
  return { headline: "No win was found", detail };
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
  if (to === null) return "Deal a row";
  const { count } = stepOf(view, move, rules);
  const [head] = view.columns[indexOf(from)].up.slice(-count);
  const cards = `${count > 1 ? "the run from " : ""}the ${labelOf(head)} in column ${indexOf(from) + 1}`;
  if (to[0] !== "t") return `Send ${cards} home`;
  const under = view.columns[indexOf(to)].up.at(-1);
  return `Move ${cards} ${under ? `onto the ${labelOf(under)}` : "to an empty column"}`;
}
