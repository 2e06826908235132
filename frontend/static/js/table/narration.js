/** The game in words, for those who cannot see the board. Pure. */

import { cardName, theCardName } from "../rules/card-words.js";
import { DECK_SIZE, UNKNOWN } from "../rules/cards.js";
import { indexOf, pilesOf } from "../rules/moves.js";
import { faceDown, rowsLeft } from "../rules/view.js";
import { capitalised, gettext, ngettext, pgettext } from "../words/i18n.js";
import { whyNotPlayable } from "./session.js";

/** @import {Snapshot, Step, View} from "./session.js" */

/** @param {string} pile */
function pileName(pile) {
  if (pile === "s") return gettext("a sequence foundation");
  const values = { number: indexOf(pile) + 1 };
  return pile[0] === "t"
    ? pgettext("moved from or to", "column %(number)s", values)
    : pgettext("moved from or to", "foundation %(number)s", values);
}

/**
 * A step just made, with each card that it revealed and that is already known.
 * @param {View} before
 * @param {View} after
 * @param {Step} step
 */
export function describeStep(before, after, { move, count, turned }) {
  const { from, to } = pilesOf(move);
  const tops = after.columns.map(({ up }) => up[up.length - 1]);
  if (to === null) {
    const dealt = tops.slice(0, count).map((card, column) => ({ card, column }));
    const row = ngettext(
      "Dealt a row, %(count)s row left.",
      "Dealt a row, %(count)s rows left.",
      rowsLeft(after),
    );
    return `${row} ${listCards(dealt)}`.trim();
  }
  const column = indexOf(from);
  const [head] = before.columns[column].up.slice(-count);
  const values = { card: cardName(head), from: pileName(from), to: pileName(to) };
  const moved =
    count > 1
      ? ngettext(
          "%(card)s and %(count)s more from %(from)s to %(to)s.",
          "%(card)s and %(count)s more from %(from)s to %(to)s.",
          count - 1,
          values,
        )
      : gettext("%(card)s from %(from)s to %(to)s.", values);
  const emptied = tops[column]
    ? ""
    : gettext("Column %(column)s is empty.", { column: column + 1 });
  const result = turned ? listCards([{ card: tops[column], column }]) : emptied;
  return `${capitalised(moved)} ${result}`.trim();
}

/**
 * The predicted cards that the server has now named; empty if there are none.
 * @param {View} before
 * @param {View} after
 */
export function describeReveals(before, after) {
  const revealed = before.columns.flatMap(({ up }, column) =>
    up.flatMap((card, index) =>
      card === UNKNOWN ? [{ card: after.columns[column].up[index], column }] : [],
    ),
  );
  return listCards(revealed);
}

/** @param {{card: string | undefined, column: number}[]} places */
function listCards(places) {
  const sentences = places.flatMap(({ card, column }) => {
    if (!card || card === UNKNOWN) return [];
    const values = { column: column + 1, card: theCardName(card) };
    return gettext("Column %(column)s shows %(card)s.", values);
  });
  return sentences.join(" ");
}

/** @param {Step} step */
export function describeUndo({ move }) {
  const { from, to } = pilesOf(move);
  return to
    ? gettext("Undid the move from %(from)s to %(to)s.", { from: pileName(from), to: pileName(to) })
    : gettext("Undid the deal.");
}

/** @param {Snapshot} snapshot */
export function describeStanding({ view, cardsHome, moves }) {
  if (!view) return gettext("The game has not started yet.");
  const facts = [
    ngettext("%(count)s of %(total)s cards home", "%(count)s of %(total)s cards home", cardsHome, {
      total: DECK_SIZE,
    }),
    ngettext("%(count)s face down", "%(count)s face down", faceDown(view)),
    ngettext("%(count)s row left", "%(count)s rows left", rowsLeft(view)),
    ngettext("%(count)s move made", "%(count)s moves made", moves),
  ];
  return `${facts.join(", ")}.`;
}

/** @param {Snapshot} snapshot */
export function whyNoUndo(snapshot) {
  const { limitedUndo, last, pending } = snapshot;
  const obstacle = whyNotPlayable(snapshot);
  if (obstacle) return obstacle;
  if (limitedUndo && last)
    return gettext("In this game, undo stops where a card was last turned or dealt.");
  return pending > 0
    ? gettext("Undo can go further once these moves are saved.")
    : gettext("There is no move to undo.");
}
