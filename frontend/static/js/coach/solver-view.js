/** The review's second view: where the game stopped being winnable, with every card seen. */

import { el } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { gettext, pgettext } from "../words/i18n.js";
import { bandsOf, summarise, VERDICTS } from "./findings.js";
import { button } from "./review-pane.js";

/**
 * @typedef {import("./findings.js").Review} Review
 * @typedef {import("./review-pane.js").Pane} Pane
 */

/** @param {Pane} pane @returns {Promise<void>} */
export async function searchGame(pane, longer = false) {
  const working = gettext("The solver is searching the game’s positions for wins.");
  try {
    const job = await pane.ask("review", working, (known) => pane.draw(overlayOf(known)), longer);
    conclude(pane, job.result, job.can_try_longer);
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
function overlayOf({ verdicts, mistake }) {
  const label = mistake?.proved ? gettext("Losing move") : gettext("Turning point");
  const markers = mistake ? [{ x: mistake.position + 1, label }] : [];
  return {
    chart: { bands: bandsOf(verdicts), markers },
    badgeAt: (at) => ({ text: VERDICTS[verdicts[at]].label, tone: VERDICTS[verdicts[at]].tone }),
  };
}

/** @param {Pane} pane @param {Review} review @param {boolean} canTryLonger */
function conclude(pane, review, canTryLonger) {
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
  const watch = button(gettext("Watch the win"), () => pane.viewer.playWin(position, line));
  watch.toggleAttribute("data-shows", true);
  pane.say(headline, detail, played?.element ?? null, better.element, watch, ...longer);
  pane.found(better.point);
}
