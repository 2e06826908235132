/** A player's posted result, and the text that shares it. Neither shows a card or a move. */

import { scoreFigures, tellResult } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el } from "../site/dom.js";
import { formatClock, formatDate } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";

/**
 * @typedef {import("./types.js").Result} Result
 * @typedef {Omit<Result, "struck" | "held" | "second_look">} Shared
 */

const PILE = 13;

/** @param {number} cardsHome @returns {number[]} How full each of eight piles would be, 0 to 1. */
function piles(cardsHome) {
  return Array.from({ length: DECK_SIZE / PILE }, (_, index) =>
    Math.max(0, Math.min(1, cardsHome / PILE - index)),
  );
}

/** @param {Shared} result @param {string} origin */
export function shareText({ day, won, cards_home, moves, seconds }, origin) {
  const date = formatDate(day, { dateStyle: "long", timeZone: "UTC" });
  const squares = piles(cards_home).map((full, index) => {
    if (full === 1) return ["🟥", "⬛"][index % 2];
    return full > 0 ? "🟨" : "⬜";
  });
  const home = ngettext("%(count)s/%(total)s home", "%(count)s/%(total)s home", cards_home, {
    total: DECK_SIZE,
  });
  return [
    gettext("Rouge et Noir daily, %(day)s", { day: date }),
    `${squares.join("")} ${home}${won ? " 🏆" : ""}`,
    ngettext("%(count)s move in %(time)s", "%(count)s moves in %(time)s", moves, {
      time: formatClock(seconds),
    }),
    `${origin}/daily/${day}`,
  ].join("\n");
}

/** @param {Shared} result */
export function shareButton(result) {
  async function onclick() {
    const { copyText, sharedUrl } = await import("../site/share.js");
    await copyText(
      shareText(result, new URL(sharedUrl("/")).origin),
      gettext("Copied. It gives no card away."),
    );
  }
  return el("button", { class: "button", "data-key": "share", onclick }, gettext("Copy my result"));
}

/** @param {HTMLElement} host @param {Result} result */
export function drawResult(host, result) {
  const cards = piles(result.cards_home).map((full) => {
    const card = el("span");
    card.style.setProperty("--filled", `${100 * full}%`);
    return card;
  });
  const { won, struck, held } = result;
  const { headline, reason } = tellResult({
    ...result,
    mode: "daily",
    status: won ? "won" : "resigned",
    score: result,
  });
  host.replaceChildren(
    el("h2", null, headline),
    el("div", { class: "daily-piles" }, cards),
    el("dl", { class: "stats daily-figures" }, scoreFigures(result)),
    el("p", { class: "help" }, gettext("Moves and time count up to your last card home.")),
    struck || held || result.second_look
      ? el("p", { class: struck ? "notice error" : "notice" }, reason)
      : el("p", null, shareButton(result)),
  );
}
