/** Why something is refused: a code with parameters, and its sentence. Codes are the engine's. */

import { capitalised, gettext } from "../words/i18n.js";
import { describeNeed, labelOf, theCard } from "./card-words.js";

/** @typedef {{code: keyof typeof SENTENCES, [parameter: string]: unknown}} Reason */

const LONGEST_QUOTE = 30;

/** @satisfies {Record<string, (parameters: any) => string>} */
const SENTENCES = {
  stock_empty: () => gettext("The stock is empty, and there is no redeal."),
  column_empty: ({ column }) => gettext("Column %(column)s is empty.", { column }),
  already_there: ({ card, column }) =>
    gettext("%(card)s is already in column %(column)s.", { card: theCard(card), column }),
  foundation_complete: () => gettext("That foundation is complete."),
  foundation_needs: ({ need, card }) =>
    gettext("That foundation needs %(need)s, not %(card)s.", {
      need: describeNeed(need),
      card: theCard(card),
    }),
  sequences_full: () => gettext("All four sequence foundations are full."),
  run_too_short: ({ length }) =>
    gettext(
      "A sequence foundation takes only a whole run from King to Ace. " +
        "This run has %(length)s of the 13 cards.",
      { length },
    ),
  only_kings: () => gettext("Only a King can fill an empty column."),
  nothing_on_aces: () => gettext("Nothing can be built on an Ace."),
  run_lacks: ({ top, need, head, tail }) =>
    gettext("%(top)s takes %(need)s, and the run from %(head)s to %(tail)s has none.", {
      top: theCard(top),
      need: describeNeed(need),
      head: labelOf(head),
      tail: labelOf(tail),
    }),
  king_needs_space: () => gettext("A King can move only to an empty column."),
  card_needs: ({ card, need }) =>
    gettext("%(card)s needs %(need)s.", { card: theCard(card), need: describeNeed(need) }),

  not_a_move: ({ text }) =>
    gettext(
      "%(text)s is not a move. Write deal, or a column (t1 to t10), a dash and " +
        "a target (t1 to t10, f1 to f4, or s), as in t3-t7.",
      { text: quoted(text) },
    ),
  not_a_profile: ({ text }) =>
    gettext("%(text)s is not a rules profile. Choose standard-1 or classic-1.", {
      text: quoted(text),
    }),
  not_a_deal_number: ({ text }) =>
    gettext("%(text)s is not a deal number. Use digits, as in 12345.", { text: quoted(text) }),
  deal_out_of_range: () => gettext("Deal numbers run from 1 to 99,999,999,999,999,999,999."),
  other_ms_deal: ({ number }) =>
    gettext(
      "In PySolFC, ms%(number)s is a different deal from %(number)s. " +
        "Only ms1 to ms31999 can be played here.",
      { number },
    ),

  // Only a gesture can be wrong in these ways.
  still_turning: () =>
    gettext("That card is still turning over: it is waiting for the connection."),
  stays_home: () => gettext("Cards on a foundation stay there."),
  face_down: () => gettext("A face-down card turns up once it is uncovered."),
  covered: ({ card }) =>
    gettext("%(card)s is covered. Only a run, down in alternating colours, moves as one.", {
      card: theCard(card),
    }),
  not_to_stock: () => gettext("No card goes back to the stock."),
  nowhere_to_go: ({ card }) => gettext("%(card)s has nowhere to go.", { card: theCard(card) }),
  one_at_a_time: () => gettext("An upward foundation takes one card at a time."),
  whole_run: () => gettext("Pick up the whole run, by its King."),
};

/** Puts a reason in the page's language. @param {Reason} reason */
export const worded = (reason) => capitalised(SENTENCES[reason.code](/** @type {any} */ (reason)));

/** Someone's input, made short and printable. @param {string} text */
function quoted(text) {
  const chars = [...text];
  const shown = chars
    .slice(0, LONGEST_QUOTE)
    .join("")
    .replace(/(?! )[\p{C}\p{Z}]/gu, "?");
  return gettext("“%(text)s”", { text: chars.length > LONGEST_QUOTE ? `${shown}…` : shown });
}

/** Its message is fit to show to a player. */
class Refusal extends Error {
  forPlayer = true;

  /** @param {Reason | string} reason a string is already translated */
  constructor(reason) {
    super(typeof reason === "string" ? reason : worded(reason));
    this.reason = reason;
  }
}

/** Text that names no move, deal or rules profile. */
export class BadNotation extends Refusal {}

/** A well-formed move that the position does not allow. */
export class IllegalMove extends Refusal {}
