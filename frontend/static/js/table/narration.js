/** The game in words, for those who cannot see the board. Pure. */

import { cardName } from "../rules/card-words.js";
import { DECK_SIZE, UNKNOWN } from "../rules/cards.js";
import { indexOf, pilesOf } from "../rules/moves.js";
import { COLUMNS } from "../rules/profiles.js";
import { plural } from "../site/format.js";
import { whyNotPlayable } from "./session.js";

/**
 * @typedef {import("./session.js").View} View
 * @typedef {import("./session.js").Step} Step
 * @typedef {import("./session.js").Snapshot} Snapshot
 */

/** @param {View} view */
export const rowsLeft = ({ stock }) => Math.ceil(stock / COLUMNS);

/** @param {string} pile */
function pileName(pile) {
  if (pile === "s") return "a sequence foundation";
  return `${pile[0] === "t" ? "column" : "foundation"} ${indexOf(pile) + 1}`;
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
    return `Dealt a row, ${plural(rowsLeft(after), "row")} left. ${listCards(dealt)}`.trim();
  }
  const column = indexOf(from);
  const [head] = before.columns[column].up.slice(-count);
  const cards = count > 1 ? `${cardName(head)} and ${count - 1} more` : cardName(head);
  const emptied = tops[column] ? "" : `Column ${column + 1} is empty.`;
  const result = turned ? listCards([{ card: tops[column], column }]) : emptied;
  return `${cards} from ${pileName(from)} to ${pileName(to)}. ${result}`.trim();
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
  return places
    .flatMap(({ card, column }) =>
      card && card !== UNKNOWN ? [`Column ${column + 1} shows the ${cardName(card)}.`] : [],
    )
    .join(" ");
}

/** @param {Step} step */
export function describeUndo({ move }) {
  const { from, to } = pilesOf(move);
  return to ? `Undid the move from ${pileName(from)} to ${pileName(to)}.` : "Undid the deal.";
}

/** @param {Snapshot} snapshot */
export function describeStanding({ view, cardsHome, moves }) {
  if (!view) return "The game has not started yet.";
  const faceDown = view.columns.reduce((total, { down }) => total + down, 0);
  return (
    `${cardsHome} of ${DECK_SIZE} cards home, ${faceDown} face down, ` +
    `${plural(rowsLeft(view), "row")} left, ${plural(moves, "move")} made.`
  );
}

/** @param {Snapshot} snapshot */
export function whyNoUndo(snapshot) {
  const { limitedUndo, last, pending } = snapshot;
  const obstacle = whyNotPlayable(snapshot);
  if (obstacle) return obstacle;
  if (limitedUndo && last) return "In this game, undo stops where a card was last turned or dealt.";
  return pending > 0
    ? "Undo can go further once these moves are saved."
    : "There is no move to undo.";
}
