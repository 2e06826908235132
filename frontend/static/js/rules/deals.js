/** Numbered deals. The numbers overflow a JavaScript number, so they travel as text. */

import { RANKS, SUITS } from "./cards.js";
import { BadNotation } from "./reasons.js";

const MOST_DIGITS = 20;
const FIRST_MERSENNE_DEAL = 32000n;
/** Random deals stay short enough to read out to a friend. */
const RANDOM_DEALS = 999_999_999;
/** PySolFC drops these wherever they stand. Apostrophes group digits in Switzerland. */
const SEPARATORS = /[#_.,'’\u2010-\u2015-]/g;
const NUMBER = /^(?:deal|game)?(?:number|no)?:?(ms)?\+?(\p{Nd}+)l?$/u;

/**
 * Read a deal number as people paste it and PySolFC reads it: `Deal 12,345`, `#ms123`.
 * @param {string} text
 */
export function parseDealNumber(text) {
  const visible = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
  const [, ms, digits] = NUMBER.exec(visible.replace(SEPARATORS, "")) ?? [];
  if (!digits) {
    throw new BadNotation({ code: "not_a_deal_number", text });
  }
  const number = [...digits].map(digitValue).join("").replace(/^0+/, "");
  if (number === "" || number.length > MOST_DIGITS) {
    throw new BadNotation({ code: "deal_out_of_range" });
  }
  if (ms && BigInt(number) >= FIRST_MERSENNE_DEAL) {
    throw new BadNotation({ code: "other_ms_deal", number });
  }
  return number;
}

/** Unicode keeps each script's digits in a row, from 0 to 9. @param {string} digit */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first -= 1;
  return (code - first) % 10;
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

const SIZE = 624;
const SHIFT = 397;

/** MT19937 gives the same series as Python's `random.Random(seed)`. @param {bigint} seed */
function pythonRandom(seed) {
  const state = seeded(seed);
  let index = 0;

  function nextWord() {
    const following = (index + 1) % SIZE;
    const joined = (state[index] & 0x80000000) | (state[following] & 0x7fffffff);
    let word = state[(index + SHIFT) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[index] = word;
    index = following;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  return () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/** The reference `init_by_array`, keyed by the seed's 32-bit words. @param {bigint} seed */
function seeded(seed) {
  const key = [];
  for (let rest = seed; rest > 0n; rest >>= 32n) key.push(Number(rest & 0xffffffffn));

  const state = new Uint32Array(SIZE);
  /** @param {number} at @param {number} factor */
  const spread = (at, factor) => Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < SIZE; at += 1) state[at] = spread(at, 1812433253) + at;

  for (let round = 0, at = 1; round < 2 * SIZE - 1; round += 1) {
    const word = round % key.length;
    state[at] =
      round < SIZE
        ? (state[at] ^ spread(at, 1664525)) + key[word] + word
        : (state[at] ^ spread(at, 1566083941)) - at;
    at += 1;
    if (at === SIZE) {
      state[0] = state[SIZE - 1];
      at = 1;
    }
  }
  state[0] = 0x80000000;
  return state;
}
