/** MT19937, seeded as Python's `random.Random(number)` seeds it. */

const SIZE = 624;
const SHIFT = 397;

/** @param {bigint} seed @returns {() => number} the same series as Python's `random()` */
export function pythonRandom(seed) {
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
