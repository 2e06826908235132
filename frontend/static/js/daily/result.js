/** A posted result, the text that shares it and how it stands in its table. None shows a card. */

import { namePlace, scoreFigures, tellResult } from "../results/result.js";
import { DECK_SIZE } from "../rules/cards.js";
import { el } from "../site/dom.js";
import { formatClock, formatDate, ordinal } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @import {Leaderboard} from "./leaderboard-table.js" */

/**
 * @typedef {import("../results/result.js").Score & {day: string, won: boolean}} Shared
 * @typedef {Shared & {struck: boolean, held: boolean, second_look: boolean}} Result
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
  const status = won ? "won" : "resigned";
  const { headline, reason } = tellResult({ ...result, mode: "daily", status, score: result });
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

/** @param {Pick<Leaderboard, "kind" | "average">} board */
export function tellAverage({ kind, average }) {
  const mean = Math.round(average);
  return kind === "day"
    ? ngettext("Average: %(count)s home.", "Average: %(count)s home.", mean)
    : ngettext("Average: %(count)s point.", "Average: %(count)s points.", mean);
}

/**
 * For a viewer who has posted, as a guest too. Otherwise "".
 * @param {Pick<Leaderboard, "kind" | "average" | "total" | "sealed" | "me" | "would_place">} board
 */
export function tellCrowd(board) {
  const { kind, total, sealed, me, would_place } = board;
  if (!me && !would_place) return "";
  if (total <= (me ? 1 : 0)) {
    return kind === "day" && !sealed ? gettext("Nobody else is in the table yet.") : "";
  }
  const share =
    me && gettext("That is in the %(nth)s percentile.", { nth: ordinal(me.percentile) });
  return [share, tellAverage(board)].filter(Boolean).join(" ");
}

/** A guest's result is in no table. @param {Leaderboard} board */
export function tellGuestResult(board) {
  if (!board.would_place) return "";
  const values = { place: namePlace(board.would_place) };
  return board.sealed
    ? gettext(
        "Played as a guest, so it is not in the table. Its place would have been: %(place)s.",
        values,
      )
    : gettext(
        "Your place would be: %(place)s. Keep your account before the day is sealed to join the table.",
        values,
      );
}
