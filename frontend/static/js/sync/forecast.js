/** The position that the player sees: the confirmed one, with the queued actions played on it. */

import { DECK_SIZE } from "../rules/cards.js";
import { cardsHome, predict, unplay } from "../rules/view.js";

/** @import {Snapshot} from "../table/session.js" */

/**
 * @param {import("./ledger.js").Ledger} ledger
 * @param {{rules: string, ranked: boolean, limitedUndo: boolean}} terms
 * @returns {Omit<Snapshot, "connection" | "redo">}
 */
export function forecast({ confirmed, queue, trail }, { rules, ranked, limitedUndo }) {
  let view = confirmed?.view ?? null;
  let moves = confirmed?.moves ?? 0;
  for (const { action, step } of queue) {
    if (!view) break;
    if (action.type === "move") {
      view = predict(view, action.move, rules).view;
      moves += 1;
    } else {
      view = step ? unplay(view, step, rules) : { ...view, legal: [] };
    }
  }
  const last = trail.at(-1) ?? null;
  const revealed = last?.turned || last?.move === "deal";
  const home = view ? cardsHome(view) : 0;
  const ending = home === DECK_SIZE || queue.at(-1)?.action.type === "resign";
  const undoable = last !== null && !ending && !(limitedUndo && revealed);
  return {
    view,
    rules,
    ranked,
    limitedUndo,
    moves,
    last,
    // Only the server ends a game.
    status: confirmed?.status ?? "waiting",
    canUndo: queue.length > 0 ? undoable : (confirmed?.can_undo ?? false),
    cardsHome: home,
    pending: queue.length,
  };
}
