/** Questions asked before a step that cannot be taken back, or that loses the game. */

import { losesLastAce } from "../rules/advice.js";
import { labelOf } from "../rules/card-words.js";
import { DEAL } from "../rules/moves.js";
import { confirmDialog } from "../site/dialog.js";
import { plural } from "../site/format.js";

/** @typedef {import("./session.js").Snapshot} Snapshot */

/**
 * @param {Snapshot} snapshot
 * @param {string} move
 * @param {boolean} deliberate
 * @returns {(() => Promise<boolean>) | null}
 */
export function questionBefore({ view, rules, limitedUndo }, move, deliberate) {
  const ace = view && losesLastAce(view, rules, move);
  if (ace) {
    return () =>
      confirmDialog({
        title: `Give away the last ${labelOf(ace)}?`,
        message:
          `This run ends with the ${labelOf(ace)} that an empty upward foundation still needs. ` +
          "No other Ace can take its place, so the game could no longer be won.",
        confirm: "Move it anyway",
        cancel: "Keep the Ace",
        danger: true,
      });
  }
  if (move !== DEAL || !limitedUndo || deliberate) return null;
  return () =>
    confirmDialog({
      title: "Deal the next row?",
      message: "In this game you cannot undo a deal, or any move before it.",
      confirm: "Deal",
      cancel: "Not yet",
    });
}

/**
 * @param {Snapshot} snapshot
 * @param {string} [label] For a game in which stopping posts a score.
 */
export function confirmResigning({ cardsHome }, label) {
  return confirmDialog({
    title: label ? `${label}?` : "Resign this game?",
    message: `The game ends with ${plural(cardsHome, "card")} home, and cannot be taken up again.`,
    confirm: label ?? "Resign",
    cancel: "Play on",
    danger: true,
  });
}

/** @param {string} [note] */
export function confirmRestarting(note = "") {
  return confirmDialog({
    title: "Restart this deal?",
    message: `A new game begins with the same cards. ${note}`,
    confirm: "Restart",
    cancel: "Play on",
  });
}
