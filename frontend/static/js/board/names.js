/** The names of piles and cards, in notation and in words. */

/** @import {Need, Scene, View} from "./types.js" */

export const COLUMNS = Array.from({ length: 10 }, (_, index) => `t${index + 1}`);
export const FOUNDATIONS = ["f1", "f2", "f3", "f4"];
export const PILES = [...FOUNDATIONS, "s", "stock", ...COLUMNS];
export const RANKS = "A23456789TJQK";
export const UNKNOWN = "??";

/** @type {Record<string, string>} */
const WORDS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };

/** @param {string} pile */
export const isColumn = (pile) => COLUMNS.includes(pile);

/** @param {string | null} pile */
export const isHome = (pile) => pile === "s" || FOUNDATIONS.includes(pile ?? "");

/** @param {string} code */
export const colourOf = (code) => ("HD".includes(code[1]) ? "red" : "black");

/** @param {View} view */
export const rowsLeft = (view) => Math.ceil(view.stock / COLUMNS.length);

/**
 * The face-up cards of a column; none for any other pile.
 * @param {View} view
 * @param {string} pile
 */
export const faceUp = (view, pile) => view.columns[COLUMNS.indexOf(pile)]?.up ?? [];

/** @param {string} rank */
const rankName = (rank) => WORDS[rank] ?? rank;

/** @param {string} code */
export function cardName(code) {
  return code === UNKNOWN ? "a card being turned" : `${rankName(code[0])} of ${SUITS[code[1]]}`;
}

/** @param {string[]} codes */
export function runName(codes) {
  const head = cardName(codes[0]);
  return codes.length > 1 ? `${head} and ${counted(codes.length - 1, "more card")}` : head;
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile === "stock") return "Stock";
  if (pile === "s") return "Sequence foundations";
  return `${isColumn(pile) ? "Column" : "Foundation"} ${pile.slice(1)}`;
}

/**
 * What a pile holds. A column is read from its free card inwards, as that matters most.
 * @param {Scene} scene
 * @param {string} pile
 */
export function describePile({ view, needs }, pile) {
  const index = Number(pile.slice(1)) - 1;
  let contents;
  if (pile === "stock") {
    contents = view.stock ? `${counted(rowsLeft(view), "row")} left` : "empty";
  } else if (pile === "s") {
    contents = `${view.sequences.length} of 4 filled`;
  } else if (isColumn(pile)) {
    const { down, up } = view.columns[index];
    const [free, ...covered] = up.map(cardName).reverse();
    const rest = down ? [...covered, `${down} face down`] : covered;
    contents = rest.length ? `${free}, on ${rest.join(", ")}` : (free ?? "empty");
  } else {
    const top = view.foundations[index].at(-1);
    const need = needs[index];
    contents = top ? cardName(top) : "empty";
    if (need) contents += `, needs ${needName(need)}`;
    else if (top?.[0] === "K") contents += ", complete";
  }
  return `${pileName(pile)}: ${contents}`;
}

/** @param {Need} need */
function needName({ rank, colour, suit }) {
  const code = RANKS[rank - 1];
  return suit ? `the ${cardName(code + suit)}` : `a ${colour} ${rankName(code)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
