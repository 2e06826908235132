/** Questions asked before a step that cannot be taken back, or that loses the game. */

import { losesLastAce } from "../rules/advice.js";
import { labelOf, theCard } from "../rules/card-words.js";
import { DEAL } from "../rules/moves.js";
import { confirmDialog } from "../site/dialog.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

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
        title: gettext("Give away the last %(ace)s?", { ace: labelOf(ace) }),
        message: gettext(
          "This run ends with %(ace)s that an empty upward foundation still needs. No other Ace can take its place, so the game could no longer be won.",
          { ace: theCard(ace) },
        ),
        confirm: gettext("Move it anyway"),
        cancel: gettext("Keep the Ace"),
        danger: true,
      });
  }
  if (move !== DEAL || !limitedUndo || deliberate) return null;
  return () =>
    confirmDialog({
      title: gettext("Deal the next row?"),
      message: gettext("In this game you cannot undo a deal, or any move before it."),
      confirm: pgettext("verb", "Deal"),
      cancel: gettext("Not yet"),
    });
}

/**
 * @param {Snapshot} snapshot
 * @param {string} [label] For a game in which stopping posts a score.
 */
export function confirmResigning({ cardsHome }, label) {
  return confirmDialog({
    title: label ? gettext("%(action)s?", { action: label }) : gettext("Resign this game?"),
    message: ngettext(
      "The game ends with %(count)s card home, and cannot be taken up again.",
      "The game ends with %(count)s cards home, and cannot be taken up again.",
      cardsHome,
    ),
    confirm: label ?? gettext("Resign"),
    cancel: gettext("Play on"),
    danger: true,
  });
}

/** @param {string} [note] */
export function confirmRestarting(note = "") {
  return confirmDialog({
    title: gettext("Restart this deal?"),
    message: `${gettext("A new game begins with the same cards.")} ${note}`,
    confirm: gettext("Restart"),
    cancel: gettext("Play on"),
  });
}
