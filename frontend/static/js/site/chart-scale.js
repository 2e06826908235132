/**
 * Round values for an axis's labels: multiples of 1, 2 or 5 times a power of ten.
 * @param {number} min
 * @param {number} max
 * @param {number} most roughly how many intervals fit
 * @param {boolean} whole whether only whole numbers make sense
 */
export function ticks(min, max, most, whole) {
  const rough = Math.max((max - min) / Math.max(1, most), whole ? 1 : Number.EPSILON);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) =>
    Number(((first + index) * step).toPrecision(15)),
  );
}

/**
 * The ends of an axis: those given, or else the values' own, and never the same.
 * @param {number[]} values
 * @param {{min?: number, max?: number}} given
 * @returns {[number, number]}
 */
export function extent(values, given) {
  const min = given.min ?? values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const max = given.max ?? values.reduce((a, b) => Math.max(a, b), min);
  return [min, max > min ? max : min + 1];
}

/**
 * The linear map that takes one interval onto another.
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
export function scale([min, max], [start, end]) {
  return (/** @type {number} */ value) => start + ((value - min) / (max - min)) * (end - start);
}

/** The index of the value closest to `target`. @param {number[]} values @param {number} target */
export function nearest(values, target) {
  const distance = (/** @type {number} */ index) => Math.abs(values[index] - target);
  return values.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
}
