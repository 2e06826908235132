/** The review page: one board, two views of the game, and the way back to the table. */

import { carryOn, Pane, report } from "../coach/review-pane.js";
import { part, ReviewViewer } from "../coach/review-viewer.js";
import { judgeGame, searchGame } from "../coach/review-views.js";
import { numberedDeck, parseDealNumber } from "../rules/deals.js";
import { parseMove } from "../rules/moves.js";
import { parseRules, STANDARD } from "../rules/profiles.js";
import { ApiError, api } from "../site/api.js";
import { pageData } from "../site/dom.js";
import { explain, PlayerError } from "../site/failures.js";
import { once } from "../site/once.js";
import { dayOf, dealTitle } from "../site/past-days.js";
import { unlessBlocked } from "../site/slot.js";
import { gettext } from "../words/i18n.js";

/** @import {Reviewed} from "../coach/review-pane.js" */

/** @param {string} fragment @returns {Promise<Reviewed>} */
async function readAddress(fragment) {
  const fields = new URLSearchParams(fragment);
  const name = fields.get("deal");
  if (!name) throw new PlayerError(gettext("The address names no deal."));
  const moves = (fields.get("moves") ?? "").split(",").filter(Boolean).map(parseMove);
  if (dayOf(name)) {
    const { rules, deck } = await api("GET", `/daily/days/${dayOf(name)}/solution`);
    return { deal: name, rules, deck, moves };
  }
  const deal = parseDealNumber(name);
  const rules = parseRules(fields.get("rules") || STANDARD);
  return { deal, rules, deck: numberedDeck(deal), moves };
}

/** The coach is asked for a view only once it is chosen. @param {Reviewed} game @param {ReviewViewer} viewer */
function offerViews(game, viewer) {
  /** @type {Map<string, Pane>} */
  const panes = new Map();
  /** @param {string} view */
  function choose(view) {
    for (const pane of panes.values()) pane.isChosen = false;
    const pane = panes.get(view) ?? new Pane(game, viewer);
    if (!panes.has(view)) (view === "solver" ? searchGame : judgeGame)(pane);
    panes.set(view, pane);
    pane.choose();
    for (const input of part("views").querySelectorAll("input")) {
      input.checked = input.value === view;
      part(`about-${input.value}`).hidden = !input.checked;
    }
  }
  part("views").addEventListener("change", ({ target }) => {
    const { value } = /** @type {HTMLInputElement} */ (target);
    const query = value === "solver" ? "?view=solver" : "";
    history.replaceState(null, "", `${location.pathname}${query}${location.hash}`);
    choose(value);
  });
  // On a phone these buttons lie below the board that they change.
  part("extras").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-shows]"))
      part("board").scrollIntoView({ block: "nearest" });
  });
  const wanted = new URLSearchParams(location.search).get("view");
  choose(wanted === "solver" && !game.early ? "solver" : "fair");
}

const LAST_REVIEW = "rouge-noir.guest.review";

/** A game given after the `#` never reaches the server, so signing up comes back without it. */
function rememberGame() {
  if (location.hash.includes("=")) sessionStorage.setItem(LAST_REVIEW, location.hash);
  else history.replaceState(null, "", sessionStorage.getItem(LAST_REVIEW));
}

/** It is null for a game that is given in the address. @type {Reviewed | null} */
const stored = pageData("reviewed");
if (!stored) {
  // A browser that blocks storage blocks cookies too, and cannot sign in.
  unlessBlocked(rememberGame);
  addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
}
try {
  const game = stored ?? (await readAddress(location.hash.slice(1)));
  if (!stored) part("title").textContent = dealTitle(`${game.deal}`);
  const viewer = new ReviewViewer(game);
  part("carry-on").onclick = once(() => carryOn(game, viewer.moment));
  offerViews(game, viewer);
} catch (error) {
  for (const name of ["game", "trend", "views", "notes"]) part(name).hidden = true;
  const { text } = explain(error);
  const reason = error instanceof ApiError ? text : `${gettext("Its link is damaged.")} ${text}`;
  report(gettext("This game cannot be shown"), reason);
}
