/** A review and a judgement as words and as charts. Pure. Position n is the one after n moves. */

import { theCard } from "../rules/card-words.js";
import { indexOf, pilesOf } from "../rules/moves.js";
import { stepOf } from "../rules/view.js";
import { formatPercent } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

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
 * @param {{view: import("../rules/view.js").View, rules: string}} before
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

/**
 * @typedef {object} JudgedMistake
 * @property {number} position
 * @property {number} cost
 * @property {string} played
 * @property {string[]} line
 * @property {string} kind
 * @property {string} reason
 *
 * @typedef {object} Judgement
 * @property {number} progress
 * @property {number[]} chances
 * @property {number[]} costs
 * @property {number} play
 * @property {JudgedMistake[]} mistakes
 */

const CHANCE = gettext("Chance of winning");
const BY_CARDS = gettext("Luck: a card dealt or turned");
const BY_CHOICE = gettext("Play: a choice");

/** Each kind of mistake, as it reads after a colon. @type {Record<string, string>} */
const KINDS = {
  early_deal: gettext("dealing too soon"),
  missed_chance: gettext("passing up a chance"),
  early_home: gettext("sending the wrong card home"),
  last_ace: gettext("giving away a needed Ace"),
  filled_column: gettext("wasting an empty column"),
  covered_card: gettext("covering a useful card"),
  weaker_line: gettext("choosing a weaker line"),
};

/** @param {JudgedMistake[]} mistakes */
function findingOf(mistakes) {
  if (mistakes.length === 0) return gettext("No real mistake");
  const { kind } = mistakes.reduce((worst, each) => (each.cost > worst.cost ? each : worst));
  const [count, named] = [mistakes.length, { kind: KINDS[kind] }];
  return mistakes.every((each) => each.kind === kind)
    ? ngettext("%(count)s mistake: %(kind)s", "%(count)s mistakes: %(kind)s", count, named)
    : gettext("%(count)s mistakes. The worst: %(kind)s", { count, ...named });
}

/** Of two kinds that are as common, it gives the one with the worse mistake. @param {JudgedMistake[]} mistakes */
export function commonestKind(mistakes) {
  /** @param {JudgedMistake} mistake */
  const weight = ({ kind, cost }) => mistakes.filter((each) => each.kind === kind).length + cost;
  return mistakes.reduce((most, each) => (weight(each) > weight(most) ? each : most)).kind;
}

/** @param {number} share */
export const pointsOf = (share) => Math.round(100 * share);

/** The figures are rounded so that they add up. @param {Judgement} judgement */
export function sumUp({ chances, play, mistakes }) {
  const [from, to] = [chances[0], chances[chances.length - 1]];
  const cost = -pointsOf(play);
  const luck = pointsOf(to) - pointsOf(from) + cost;
  const headline = findingOf(mistakes);
  if (chances.length === 1) return { headline, detail: gettext("No move has been made.") };
  const went = gettext("The chance of winning went from %(from)s to %(to)s.", {
    from: formatPercent(pointsOf(from) / 100),
    to: formatPercent(pointsOf(to) / 100),
  });
  return { headline, detail: `${went} ${split(luck, cost)}` };
}

/** @param {number} luck @param {number} cost */
function split(luck, cost) {
  if (cost === 0) {
    return luck < 0
      ? ngettext(
          "Luck took %(count)s point, and play cost nothing.",
          "Luck took %(count)s points, and play cost nothing.",
          -luck,
        )
      : ngettext(
          "Luck gave %(count)s point, and play cost nothing.",
          "Luck gave %(count)s points, and play cost nothing.",
          luck,
        );
  }
  return luck < 0
    ? ngettext(
        "Luck took %(count)s point, and play cost %(cost)s.",
        "Luck took %(count)s points, and play cost %(cost)s.",
        -luck,
        { cost },
      )
    : ngettext(
        "Luck gave %(count)s point, and play cost %(cost)s.",
        "Luck gave %(count)s points, and play cost %(cost)s.",
        luck,
        { cost },
      );
}

/**
 * Until the choices have been judged it is one plain line, which blames neither cards nor player.
 * @param {Judgement} judgement
 * @returns {Partial<import("../site/chart.js").ChartSpec>}
 */
export function chartOf({ progress, chances, costs, mistakes }) {
  const judged = progress === 1;
  return {
    label: gettext("The chance of winning along the game"),
    y: { label: CHANCE, min: 0, max: 1, ticks: [0, 0.5, 1], format: formatPercent },
    series: [{ name: CHANCE, tone: "neutral", points: chances.map((each, at) => [at, each]) }],
    strokes: judged ? strokesOf(chances, costs) : [],
    noteAt: (at) => (judged && at > 0 ? noteOn(chances, costs, at - 1) : ""),
    markers: (judged ? mistakes : []).map(({ position }, index) => ({
      x: position + 1,
      label: gettext("Mistake %(number)s", { number: index + 1 }),
      pin: String(index + 1),
    })),
  };
}

/** A move that shows a card is first a choice, and then luck. @param {number[]} chances @param {number[]} costs */
function strokesOf(chances, costs) {
  /** @type {Record<string, import("../site/chart.js").Stroke>} */
  const { level, luck, play } = {
    level: { look: "plain", lines: [] },
    luck: { look: "dotted", name: BY_CARDS, lines: [] },
    play: { look: "heavy", name: BY_CHOICE, lines: [] },
  };
  for (const [at, cost] of costs.entries()) {
    const [before, chosen, after] = [chances[at], chances[at] - cost, chances[at + 1]];
    const lucky = Math.abs(after - chosen) > 0.001;
    const turn = cost === 0 ? at : at + (lucky ? 0.5 : 1);
    if (cost > 0) play.lines.push([at, before, turn, chosen]);
    if (turn < at + 1) (lucky ? luck : level).lines.push([turn, chosen, at + 1, after]);
  }
  return [level, luck, play];
}

/** What a move did to the chance. @param {number[]} chances @param {number[]} costs @param {number} index */
export function noteOn(chances, costs, index) {
  const luck = pointsOf(chances[index + 1] - chances[index] + costs[index]);
  const cost = pointsOf(costs[index]);
  const notes = [
    cost > 0 && pgettext("points", "Play −%(cost)s", { cost }),
    luck > 0 && pgettext("points", "Luck +%(luck)s", { luck }),
    luck < 0 && pgettext("points", "Luck −%(luck)s", { luck: -luck }),
  ];
  return notes.filter(Boolean).join(" · ");
}
