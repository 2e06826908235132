/** The lesson on the rules: one small position for each kind of move. */

import { gettext } from "../words/i18n.js";

/**
 * @typedef {object} Step It starts from a `layout`, or after the moves `before` in a numbered `deal`.
 * @property {string} title
 * @property {Parameters<typeof import("../rules/position.js").positionFrom>[0]} [layout]
 * @property {string} [deal]
 * @property {string[]} [before]
 * @property {string[]} line the moves to make
 * @property {string[]} asks one for each move, or one for them all
 * @property {string} moral shown once the moves are made
 */

const STOCK = "8D 2C QH 5S TD 3C JS 9H 4S 6D KC AD 7C 2D 5H QS 9C";

/** @type {Step[]} */
export const STEPS = [
  {
    title: gettext("Build down"),
    layout: {
      columns: ["4C 9D | QD", "5C JC | 2D", "3S TC | 7H", "6C | 4C", "KD | 8S", "5D | 6S"],
      stock: STOCK,
    },
    asks: [
      gettext("Columns build down in alternating colours. Drag or tap the 7♥ to put it on the 8♠."),
    ],
    line: ["t3-t5"],
    moral: gettext("The card underneath turned up. Uncovering cards is how you make progress."),
  },
  {
    title: gettext("Move a run"),
    layout: {
      columns: ["4C 9D | QD", "5C JC | 2D", "3S | TC", "6C | 4C", "KD | 9H 8S 7H", "5D | 6S"],
      stock: STOCK,
    },
    asks: [gettext("Cards in order move together. Take the run by its 9♥, onto the 10♣.")],
    line: ["t5-t3"],
    moral: gettext("You can move a whole run, or just its last few cards."),
  },
  {
    title: gettext("Fill a gap"),
    layout: {
      columns: ["4C 9D | QD", "5C JC | 2D", "3S | TC 9H 8S 7H", "6C | 4C", "AH | KD", "5D | 6S"],
      stock: STOCK,
    },
    asks: [gettext("Only a King can fill an empty column. Move the K♦ to one.")],
    line: ["t5-t7"],
    moral: gettext("A King in a column of its own can grow into a whole run."),
  },
  {
    title: gettext("Build up from an Ace"),
    layout: {
      columns: ["4C 9D | QD", "5C JC | 2D", "8C | 2S", "6C | 3D", "9S | AH", "5D | 6S"],
      stock: STOCK,
    },
    asks: [
      gettext("Four upward foundations each wait for their own Ace. Move the A♥ to its arch."),
      gettext("Unlike ordinary patience, they go up in alternating colours. Add the black 2."),
      gettext("Each foundation shows what it needs next. Add the red 3."),
    ],
    line: ["t5-f3", "t3-f3", "t4-f3"],
    moral: gettext("Three cards are home. Cards home is your score."),
  },
  {
    title: gettext("Deal a row"),
    layout: {
      columns: ["4C 9D | QD", "5C JC | 2D", "8C", "6C", "9S", "5D | 6S"],
      foundations: ["", "", "AH 2S 3D"],
      stock: STOCK,
    },
    asks: [gettext("Nothing useful to do? Tap the stock, the face-down pile with a number.")],
    line: ["deal"],
    moral: gettext(
      "Every column got a card. A game has seven rows and no redeal, so tidy up before each.",
    ),
  },
  {
    title: gettext("Clear a whole run"),
    layout: {
      columns: [
        "4C 9D | QD",
        "KS QH JC TD 9S 8H 7C 6D 5S",
        "8C | 3H",
        "6C | 4H 3C 2D AS",
        "5D | 6S",
      ],
      foundations: ["", "", "AH 2S 3D"],
    },
    asks: [
      gettext("One run goes from King to 5. Complete it with the run that starts at the 4♥."),
      gettext("Take the whole run by its King, to a foundation marked K to A."),
    ],
    line: ["t4-t2", "t2-s"],
    moral: gettext(
      "Thirteen cards at once! Four runs and four upward piles win the game. You are ready.",
    ),
  },
];
