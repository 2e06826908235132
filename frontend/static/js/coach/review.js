/** The review page: one board, two views of the game, and the way back to the table. */

import { numberedDeck, parseDealNumber } from "../rules/deals.js";
import { parseMove } from "../rules/moves.js";
import { parseRules, STANDARD } from "../rules/profiles.js";
import { explain, PlayerError } from "../site/failures.js";
import { once } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { carryOn } from "./carry-on.js";
import { judgeGame } from "./fair-view.js";
import { Pane, part, report } from "./review-pane.js";
import { ReviewViewer } from "./review-viewer.js";
import { searchGame } from "./solver-view.js";

/** @typedef {import("./review-pane.js").Reviewed} Reviewed */

/** @param {Reviewed | null} stored Null for a game that is given in the address. */
export function openReview(stored) {
  try {
    const game = stored ?? readAddress(location.hash.slice(1));
    if (!stored)
      part("title").textContent = gettext("Deal %(number)s", { number: String(game.deal) });
    const viewer = new ReviewViewer(part, game);
    part("carry-on").onclick = once(() => carryOn(game, viewer.moment));
    offerViews(game, viewer);
  } catch (error) {
    for (const name of ["game", "trend", "views", "notes"]) part(name).hidden = true;
    const reason = `${gettext("Its link is damaged.")} ${explain(error).text}`;
    report(gettext("This game cannot be shown"), reason);
  }
}

/** @param {string} fragment @returns {Reviewed} */
function readAddress(fragment) {
  const fields = new URLSearchParams(fragment);
  if (!fields.get("deal")) throw new PlayerError(gettext("The address names no deal."));
  const deal = parseDealNumber(fields.get("deal") ?? "");
  const moves = (fields.get("moves") ?? "").split(",").filter(Boolean).map(parseMove);
  return {
    deal,
    rules: parseRules(fields.get("rules") || STANDARD),
    deck: numberedDeck(deal),
    moves,
  };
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
  choose(new URLSearchParams(location.search).get("view") === "solver" ? "solver" : "fair");
}
