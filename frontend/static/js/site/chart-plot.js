import { svg } from "./dom.js";
import { formatNumber } from "./format.js";

/** @import {ChartSpec, Series} from "./chart.js" */

const LABEL_CHARACTER_WIDTH = 7;
const TOP = 22;
const BELOW = 40;
const RIGHT = 16;
const PIN_WIDTH = 19;

/** @param {import("./chart.js").Axis} axis @param {number} value */
export const labelOn = (axis, value) => (axis.format ?? formatNumber)(value);

/** Every x that has a point, in order. @param {ChartSpec} spec */
export function xValues(spec) {
  const all = spec.series.flatMap(({ points }) => points.map(([x]) => x));
  return [...new Set(all)].sort((a, b) => a - b);
}

/** The classes that give a series its colour and dashes. @param {Series} series @param {number} index */
export const toneOf = (series, index) => series.tone ?? `series-${index % 10}`;

/**
 * Draws a chart at its size in pixels, so that its text is never scaled.
 * @param {ChartSpec} spec
 * @param {number} width
 */
export function plot(spec, width) {
  const height = spec.height ?? 220;
  const isBar = spec.type === "bar";
  const xs = xValues(spec);
  const ys = spec.series.flatMap(({ points }) => points.map(([, y]) => y));
  const gaps = xs.slice(1).map((x, index) => x - xs[index]);
  const slot = isBar ? extent(gaps.length ? gaps : [1], {})[0] : 0;
  const [xMin, xMax] = extent(xs, spec.x);
  const yRange = extent(isBar ? [0, ...ys] : ys, spec.y);

  const bottom = height - BELOW;
  const yTicks = spec.y.ticks ?? ticks(...yRange, (bottom - TOP) / 30, ys.every(Number.isInteger));
  const left = 12 + widest(spec.y, yTicks);
  const right = width - RIGHT;
  const room = (right - left) / (30 + widest(spec.x, [xMin, xMax]));
  const xTicks = spec.x.ticks ?? ticks(xMin, xMax, Math.min(room, 10), xs.every(Number.isInteger));
  const toX = scale([xMin - slot / 2, xMax + slot / 2], [left, right]);
  const toY = scale(yRange, [bottom, TOP]);

  /** @param {number} x @param {number} y @param {string} anchor @param {string} text */
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

  /** Centred on x, but kept inside the picture. @param {number} x @param {number} y @param {string} text */
  const centred = (x, y, text) => {
    const half = (text.length * LABEL_CHARACTER_WIDTH) / 2;
    return label(Math.max(half, Math.min(width - half, toX(x))), y, "middle", text);
  };

  /** @param {Series} series @param {number} index */
  function bars({ points }, index) {
    const group = Math.min(0.86 * (toX(slot) - toX(0)), 64);
    const each = group / spec.series.length;
    return points.map(([x, y]) =>
      svg("rect", {
        x: toX(x) - group / 2 + index * each,
        y: toY(y),
        width: each,
        height: Math.max(0, bottom - toY(y)),
      }),
    );
  }

  /** @param {Series} series */
  function line({ points }) {
    const turn = spec.type === "step" ? ["H", "V"] : ["L", " "];
    const steps = points.map(([x, y], index) =>
      index ? `${turn[0]}${toX(x)}${turn[1]}${toY(y)}` : `M${toX(x)} ${toY(y)}`,
    );
    const dotted = spec.type !== "step" && points.length <= 31 ? points : points.slice(-1);
    return [
      svg("path", { d: steps.join("") }),
      ...dotted.map(([x, y]) => svg("circle", { cx: toX(x), cy: toY(y), r: 3 })),
    ];
  }

  /** @param {import("./chart.js").Stroke} stroke */
  function stroke({ look, lines }) {
    const steps = lines.map(
      ([x, y, toward, end]) => `M${toX(x)} ${toY(y)}L${toX(toward)} ${toY(end)}`,
    );
    return svg("g", { class: `chart-stroke ${look}` }, svg("path", { d: steps.join("") }));
  }

  const markers = (spec.markers ?? []).toSorted((one, other) => one.x - other.x);
  const wanted = markers.map(({ x }) => toX(x));
  const pins = markers.some(({ pin }) => pin) ? spread(wanted, width - PIN_WIDTH / 2) : wanted;
  const cursor = svg("path", { class: "chart-cursor" });
  const picture = svg(
    "svg",
    { width, height, "aria-hidden": true },
    (spec.bands ?? []).map(({ from, to, tone }) =>
      svg("rect", {
        class: `chart-band ${tone}`,
        x: toX(from),
        y: TOP,
        width: Math.max(0, toX(to) - toX(from)),
        height: bottom - TOP,
      }),
    ),
    yTicks.flatMap((y) => [
      svg("path", { class: "chart-grid", d: `M${left} ${toY(y)}H${right}` }),
      label(left - 6, toY(y) + 4, "end", labelOn(spec.y, y)),
    ]),
    svg("path", { class: "chart-axis", d: `M${left} ${bottom}H${right}` }),
    xTicks.map((x) => centred(x, bottom + 16, labelOn(spec.x, x))),
    label((left + right) / 2, height - 5, "middle", spec.x.label),
    markers.map(({ x, label: text, pin }, index) =>
      svg(
        "g",
        { class: pin ? "chart-marker pinned" : "chart-marker" },
        svg("path", { d: `M${pins[index]} ${TOP - 4}L${toX(x)} ${TOP + 8}V${bottom}` }),
        pin && svg("circle", { cx: pins[index], cy: 9, r: 8.5 }),
        pin ? label(pins[index], 13, "middle", pin) : centred(x, 13, text),
      ),
    ),
    cursor,
    spec.strokes?.length
      ? spec.strokes.map(stroke)
      : spec.series.map((series, index) => {
          const marks = isBar ? bars(series, index) : line(series);
          return svg("g", { class: `chart-series ${toneOf(series, index)}` }, marks);
        }),
  );

  return {
    picture,
    /** The x at this many pixels from the picture's left edge. */
    xAt: scale([left, right], [xMin - slot / 2, xMax + slot / 2]),
    /** @param {number | null} x */
    moveCursor(x) {
      cursor.setAttribute("d", x === null ? "" : `M${toX(x)} ${TOP}V${bottom}`);
    },
  };
}

/** Moves pins apart, so that none hides another or passes `limit`. @param {number[]} places In order. @param {number} limit */
export function spread(places, limit) {
  let last = -Infinity;
  return places.map((place, index) => {
    const furthest = limit - (places.length - 1 - index) * PIN_WIDTH;
    last = Math.min(Math.max(place, last + PIN_WIDTH), furthest);
    return last;
  });
}

/** @param {import("./chart.js").Axis} axis @param {number[]} values */
function widest(axis, values) {
  return LABEL_CHARACTER_WIDTH * Math.max(0, ...values.map((value) => labelOn(axis, value).length));
}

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
