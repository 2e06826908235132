/**
 * The review's two views: luck and play, judged by what the player could see; and the solver's,
 * which sees every card and finds where the game stopped being winnable.
 */

import { el, pageData, plainButton } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { formatPercent } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { button, carryOn } from "./review-pane.js";
import {
  bandsOf,
  chartOf,
  commonestKind,
  noteOn,
  pointsOf,
  summarise,
  sumUp,
  VERDICTS,
} from "./words.js";

/** @import {Judgement, Review} from "./words.js" */
/** @import {Pane} from "./review-pane.js" */

/** It marks a button that changes the board. */
const SHOWS = { "data-shows": true };

/** @param {Pane} pane */
export async function judgeGame(pane) {
  const working = gettext("The coach is playing on from each choice, to see what it was worth.");
  try {
    const job = await pane.ask("judgement", working, chanceOverlay);
    listMistakes(pane, job.result);
  } catch (error) {
    pane.fail(error, () => judgeGame(pane));
  }
}

/** @param {Judgement} judgement @returns {import("./review-viewer.js").Overlay} */
function chanceOverlay(judgement) {
  const { chances, costs, progress } = judgement;
  return {
    chart: chartOf(judgement),
    badgeAt: (at) => ({
      label: gettext("%(chance)s to win", { chance: formatPercent(chances[at]) }),
      tone: "neutral",
    }),
    noteAt: (at) => (progress === 1 && at > 0 ? noteOn(chances, costs, at - 1) : ""),
  };
}

/** @param {Pane} pane @param {Judgement} judgement */
function listMistakes(pane, judgement) {
  const { headline, detail } = sumUp(judgement);
  const { mistakes } = judgement;
  if (mistakes.length === 0) return pane.say(headline, detail);
  const items = mistakes.map((mistake, index) => itemOf(pane, mistake, index, () => open(index)));
  const costs = mistakes.map(({ cost }) => cost);
  let opened = costs.indexOf(Math.max(...costs));
  /** @param {number} index */
  function unfold(index) {
    opened = index;
    for (const [at, { heading, body }] of items.entries()) {
      heading.setAttribute("aria-expanded", String(at === index));
      body.hidden = at !== index;
    }
  }
  /** @param {number} index */
  function open(index) {
    unfold(index);
    items[index].point();
  }
  unfold(opened);
  const rows = items.map(({ heading, body }) => el("li", null, heading, body));
  const { name, lesson } = pageData("kinds")[commonestKind(mistakes)];
  const learn = el(
    "a",
    { href: lesson },
    gettext("Take the lesson on this: %(kind)s", { kind: name }),
  );
  pane.say(headline, detail, el("ol", { class: "review-mistakes" }, rows), el("p", null, learn));
  pane.found(() => open(opened));
}

/**
 * @param {Pane} pane
 * @param {import("./words.js").JudgedMistake} mistake
 * @param {number} index
 * @param {() => void} open
 */
function itemOf(pane, { position, cost, played, line, kind, reason }, index, open) {
  /** @type {{name: string, advice: string}} */
  const { name, advice } = pageData("kinds")[kind];
  const points = ngettext("−%(count)s point", "−%(count)s points", pointsOf(cost));
  const heading = el(
    "button",
    { class: "review-mistake", "data-shows": true, onclick: open },
    el("span", { class: "review-pin", "aria-hidden": true }, index + 1),
    el("b", null, gettext("Move %(move)s", { move: position + 1 })),
    el("span", { class: "review-kind" }, name),
    el("b", { class: "review-cost" }, points),
  );
  const better = pane.moveButton(pgettext("move", "Better"), position, line[0]);
  // Its last move may show a card that the player has not seen, so that is only pointed out.
  const branch = {
    position,
    line: line.slice(0, -1),
    name: gettext("The better line"),
    next: line.at(-1),
  };
  const playBetter = () => pane.viewer.play(branch);
  const { early } = pane.game;
  const look = early ? "primary" : "";
  const watch = plainButton(gettext("Watch the better line"), playBetter, look, SHOWS);
  const tryAgain = () => carryOn(pane.game, { position, line: [] });
  const retry = button(gettext("Try it again"), tryAgain, "primary");
  const body = el(
    "div",
    { class: "stack tight review-extras" },
    el("p", null, reason, " ", el("span", { class: "muted" }, advice)),
    pane.moveButton(pgettext("move", "Played"), position, played).element,
    better.element,
    el("div", { class: "row fill" }, !early && retry, line.length > 1 && watch),
  );
  return { heading, body, point: better.point };
}

/** @param {Pane} pane @returns {Promise<void>} */
export async function searchGame(pane, longer = false) {
  const working = gettext("The solver is searching the game’s positions for wins.");
  try {
    const job = await pane.ask("review", working, verdictOverlay, longer);
    showVerdict(pane, job.result, job.can_try_longer);
  } catch (error) {
    if (!longer) return pane.fail(error, () => searchGame(pane));
    pane.say(
      gettext("The search did not finish"),
      explain(error).text,
      button(gettext("Try again"), () => searchGame(pane, true), "primary"),
      button(gettext("Back to the review"), () => searchGame(pane)),
    );
  }
}

/** @param {Review} review @returns {import("./review-viewer.js").Overlay} */
function verdictOverlay({ verdicts, mistake }) {
  const label = mistake?.proved ? gettext("Losing move") : gettext("Turning point");
  const markers = mistake ? [{ x: mistake.position + 1, label }] : [];
  return {
    chart: { bands: bandsOf(verdicts), markers },
    badgeAt: (at) => VERDICTS[verdicts[at]],
  };
}

/** @param {Pane} pane @param {Review} review @param {boolean} canTryLonger */
function showVerdict(pane, review, canTryLonger) {
  const { headline, detail } = summarise(review);
  const { last_winnable: position, line, mistake } = review;
  const ranOut = gettext("The solver ran out of time. A longer search may settle more.");
  const longer = canTryLonger
    ? [
        button(gettext("Search longer"), () => searchGame(pane, true)),
        el("p", { class: "help" }, ranOut),
      ]
    : [];
  if (position === null || line.length === 0) return pane.say(headline, detail, ...longer);
  const name = mistake ? pgettext("move", "Better") : pgettext("move", "Next");
  const better = pane.moveButton(name, position, line[0]);
  const played = mistake && pane.moveButton(pgettext("move", "Played"), position, mistake.played);
  const playWin = () => pane.viewer.play({ position, line, name: gettext("The solver’s win") });
  const watch = plainButton(gettext("Watch the win"), playWin, "", SHOWS);
  pane.say(headline, detail, played?.element ?? null, better.element, watch, ...longer);
  pane.found(better.point);
}
