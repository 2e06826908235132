/** A judgement as words and as a chart. Pure. Position n is the one after n moves. */

import { formatPercent } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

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

/** @param {number} share */
export const pointsOf = (share) => Math.round(100 * share);

/** The figures are rounded so that they add up. @param {Judgement} judgement */
export function sumUp({ chances, play, mistakes }) {
  const [from, to] = [chances[0], chances[chances.length - 1]];
  const cost = -pointsOf(play);
  const luck = pointsOf(to) - pointsOf(from) + cost;
  const headline = mistakes.length
    ? ngettext("%(count)s real mistake", "%(count)s real mistakes", mistakes.length)
    : gettext("No real mistake");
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
