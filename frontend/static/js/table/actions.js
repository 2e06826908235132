/** What every table's toolbar, menu and shortcuts can do, and what they ask first. */

import { losesLastAce } from "../rules/advice.js";
import { labelOf, theCard } from "../rules/card-words.js";
import { DEAL } from "../rules/moves.js";
import { announce } from "../site/announce.js";
import { confirmDialog } from "../site/dialog.js";
import { shareLink } from "../site/share.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { describeStanding, whyNoUndo } from "./narration.js";
import { isOver, isPlayable } from "./session.js";

/** @import {Snapshot} from "./session.js" */

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2m5 6v6m-3-3h6",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  resign: "M5 21V4h13l-3 4.5 3 4.5H5",
};

/**
 * @param {import("./table.js").Table} table
 * @returns {import("./toolbar.js").Action[]}
 */
export function standardActions(table) {
  const { session, options } = table;
  const { onNewGame, onRestart, deal, resignLabel } = options;

  async function resign() {
    const isSure = await confirmDialog({
      title: resignLabel
        ? gettext("%(action)s?", { action: resignLabel })
        : gettext("Resign this game?"),
      message: ngettext(
        "The game ends with %(count)s card home, and cannot be taken up again.",
        "The game ends with %(count)s cards home, and cannot be taken up again.",
        session.snapshot.cardsHome,
      ),
      confirm: resignLabel ?? gettext("Resign"),
      cancel: gettext("Play on"),
      danger: true,
    });
    if (isSure && !table.signal.aborted) session.resign();
  }

  async function restart() {
    const { moves, status } = session.snapshot;
    const question = {
      title: gettext("Restart this deal?"),
      message: `${gettext("A new game begins with the same cards.")} ${options.newGameNote ?? ""}`,
      confirm: gettext("Restart"),
      cancel: gettext("Play on"),
    };
    const hasBegun = status === "playing" && moves > 0;
    if (!hasBegun || (await confirmDialog(question))) await onRestart?.();
  }

  function share() {
    const title = `Rouge et Noir · ${table.title}`;
    return shareLink(`/deal/${deal}?rules=${session.snapshot.rules}`, title);
  }

  /** @type {(import("./toolbar.js").Action | false | null | undefined | "")[]} */
  const actions = [
    {
      id: "undo",
      label: gettext("Undo"),
      icon: ICONS.undo,
      key: "u",
      toolbar: true,
      enabled: (snapshot) => isPlayable(snapshot) && snapshot.canUndo,
      whyNot: whyNoUndo,
      run: () => session.undo(),
    },
    {
      id: "redo",
      label: gettext("Redo"),
      icon: ICONS.redo,
      key: "y",
      toolbar: true,
      enabled: (snapshot) => isPlayable(snapshot) && snapshot.redo !== null,
      whyNot: () => gettext("There is no move to redo."),
      run: () => table.play(session.snapshot.redo ?? "", { deliberate: true }),
    },
    onNewGame && {
      id: "new",
      label: gettext("New game"),
      icon: ICONS.new,
      key: "n",
      toolbar: true,
      run: async () => (await import("./new-game.js")).openNewGame(table, onNewGame),
    },
    onRestart && {
      id: "restart",
      label: gettext("Restart"),
      order: -1,
      icon: ICONS.restart,
      toolbar: "wide",
      run: restart,
    },
    {
      id: "resign",
      label: resignLabel ?? gettext("Resign"),
      short: resignLabel && pgettext("a game, to post its score", "Finish"),
      order: -1,
      icon: ICONS.resign,
      toolbar: onNewGame ? "wide" : true,
      enabled: isPlayable,
      run: resign,
    },
    {
      id: "result",
      label: gettext("Show the result"),
      order: -3,
      enabled: isOver,
      run: () => table.endPanel.show(),
    },
    deal && { id: "share", label: gettext("Share this deal"), run: share },
    {
      id: "settings",
      label: gettext("Settings"),
      run: async () => (await import("../site/settings-dialog.js")).showSettings(),
    },
    { id: "rules", label: gettext("Rules"), run: () => location.assign("/guide#rules") },
    {
      id: "deal",
      label: gettext("Deal a row"),
      order: 3,
      key: "d",
      forKeyboard: true,
      enabled: isPlayable,
      run: () => table.play(DEAL),
    },
    {
      id: "type",
      label: gettext("Type a move"),
      order: 3,
      key: "t",
      forKeyboard: true,
      enabled: isPlayable,
      run: () => table.entry.open(),
    },
    { label: gettext("Go to the cards"), key: "b", keyOnly: true, run: () => table.board.focus() },
    {
      label: gettext("Say how the game stands"),
      key: "i",
      keyOnly: true,
      run: () => announce(describeStanding(session.snapshot)),
    },
    {
      id: "keys",
      label: gettext("Keyboard shortcuts"),
      order: 3,
      key: "?",
      forKeyboard: true,
      run: async () => (await import("./shortcut-sheet.js")).openShortcutSheet(table),
    },
  ];
  return actions.filter((action) => !!action);
}

/**
 * What to ask before a move that cannot be taken back, or that loses the game.
 * @param {Snapshot} snapshot
 * @param {string} move
 * @param {boolean} warnOfDeal
 */
export function questionBefore({ view, rules, limitedUndo }, move, warnOfDeal) {
  const ace = view && losesLastAce(view, rules, move);
  if (ace) {
    return {
      title: gettext("Give away the last %(ace)s?", { ace: labelOf(ace) }),
      message: gettext(
        "This run ends with %(ace)s that an empty upward foundation still needs. No other Ace can take its place, so the game could no longer be won.",
        { ace: theCard(ace) },
      ),
      confirm: gettext("Move it anyway"),
      cancel: gettext("Keep the Ace"),
      danger: true,
    };
  }
  if (move !== DEAL || !limitedUndo || !warnOfDeal) return null;
  return {
    title: gettext("Deal the next row?"),
    message: gettext("In this game you cannot undo a deal, or any move before it."),
    confirm: pgettext("verb", "Deal"),
    cancel: gettext("Not yet"),
  };
}
