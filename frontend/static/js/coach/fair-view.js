/** The review's first view: luck and play, judged by what the player could see. */

import { el, pageData } from "../site/dom.js";
import { formatPercent } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { carryOn } from "./carry-on.js";
import { chartOf, noteOn, pointsOf, sumUp } from "./luck.js";
import { button } from "./review-pane.js";

/**
 * @typedef {import("./luck.js").Judgement} Judgement
 * @typedef {import("./review-pane.js").Pane} Pane
 */

/** @param {Pane} pane */
export async function judgeGame(pane) {
  const working = gettext("The coach is playing on from each choice, to see what it was worth.");
  try {
    const job = await pane.ask("judgement", working, (known) => pane.draw(overlayOf(known)));
    conclude(pane, job.result);
  } catch (error) {
    pane.fail(error, () => judgeGame(pane));
  }
}

/** @param {Judgement} judgement @returns {import("./review-viewer.js").Overlay} */
function overlayOf(judgement) {
  const { chances, costs, progress } = judgement;
  return {
    chart: chartOf(judgement),
    badgeAt: (at) => ({
      text: gettext("%(chance)s to win", { chance: formatPercent(chances[at]) }),
      tone: "neutral",
    }),
    noteAt: (at) => (progress === 1 && at > 0 ? noteOn(chances, costs, at - 1) : ""),
  };
}

/** @param {Pane} pane @param {Judgement} judgement */
function conclude(pane, judgement) {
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
  pane.say(headline, detail, el("ol", { class: "review-mistakes" }, rows));
  pane.found(() => open(opened));
}

/**
 * @param {Pane} pane
 * @param {import("./luck.js").JudgedMistake} mistake
 * @param {number} index
 * @param {() => void} open
 */
function itemOf(pane, { position, cost, played, line, kind, reason }, index, open) {
  /** @type {{name: string, advice: string}} */
  const { name, advice } = pageData("lessons")[kind];
  const heading = el(
    "button",
    { class: "review-mistake", "data-shows": true, onclick: open },
    el("span", { class: "review-pin", "aria-hidden": true }, index + 1),
    el("b", null, gettext("Move %(move)s", { move: position + 1 })),
    el("span", { class: "review-kind" }, name),
    el(
      "b",
      { class: "review-cost" },
      ngettext("−%(count)s point", "−%(count)s points", pointsOf(cost)),
    ),
  );
  const better = pane.moveButton(pgettext("move", "Better"), position, line[0]);
  const watch = button(gettext("Watch the better line"), () =>
    pane.viewer.playBetter(position, line),
  );
  watch.toggleAttribute("data-shows", true);
  const retry = () => carryOn(pane.game, { position, line: [] });
  const body = el(
    "div",
    { class: "review-extras" },
    el("p", null, reason, " ", el("span", { class: "muted" }, advice)),
    pane.moveButton(pgettext("move", "Played"), position, played).element,
    better.element,
    el(
      "div",
      { class: "review-actions" },
      button(gettext("Try it again"), retry, "primary"),
      line.length > 1 && watch,
    ),
  );
  return { heading, body, point: better.point };
}
