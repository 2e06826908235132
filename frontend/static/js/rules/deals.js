/** Numbered deals. The numbers overflow a JavaScript number, so they travel as text. */

import { RANKS, SUITS } from "./cards.js";
import { BadNotation, quoted } from "./errors.js";
import { pythonRandom } from "./mersenne.js";

const MOST_DIGITS = 20;
const FIRST_MERSENNE_DEAL = 32000n;
/** Random deals stay short enough to read out to a friend. */
const RANDOM_DEALS = 999_999_999;
const LABEL = /^(?:deal|game)?(?:number|no\.?)?:?#?/;
/** Plain, in thousands, or in lakhs and crores. */
const DIGITS = /^(?:\d+|\d{1,3}(?:[,.'’_]\d{3})+|\d{1,2}(?:,\d{2})+,\d{3})$/;

/** Read a deal number as people paste it: `#12345`, `12,345`, `Deal 12 345`. @param {string} text */
export function parseDealNumber(text) {
  const visible = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
  const digits = visible.replace(LABEL, "").replace(/\.$/, "");
  if (!DIGITS.test(digits)) {
    throw new BadNotation(`${quoted(text)} is not a deal number. Use digits, as in 12345.`);
  }
  const number = digits.replace(/\D/g, "").replace(/^0+/, "");
  if (number === "" || number.length > MOST_DIGITS) {
    throw new BadNotation("Deal numbers run from 1 to 99,999,999,999,999,999,999.");
  }
  return number;
}

export const randomDealNumber = () => String(1 + Math.floor(Math.random() * RANDOM_DEALS));

/** The same cards as the same number in PySolFC. Dealing draws from the end. @param {string} text */
export function numberedDeck(text) {
  const pick = picker(BigInt(parseDealNumber(text)));
  const cards = [...SUITS.repeat(2)].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  for (let index = cards.length - 1; index > 0; index -= 1) {
    const other = pick(index + 1);
    [cards[index], cards[other]] = [cards[other], cards[index]];
  }
  return cards;
}

/** @param {bigint} number @returns {(choices: number) => number} */
function picker(number) {
  if (number >= FIRST_MERSENNE_DEAL) {
    const random = pythonRandom(number);
    return (choices) => Math.floor(random() * choices);
  }
  let state = Number(number);
  return (choices) => {
    state = (214013 * state + 2531011) % 2 ** 32;
    return ((state >>> 16) & 0x7fff) % choices;
  };
}
