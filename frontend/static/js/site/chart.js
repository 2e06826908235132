import { gettext, pgettext } from "../words/i18n.js";
import { labelOn, nearest, plot, toneOf, xValues } from "./chart-plot.js";
import { dataTable, el, svg } from "./dom.js";

/**
 * @typedef {"good" | "bad" | "neutral"} Tone
 * @typedef {{label: string, min?: number, max?: number, ticks?: number[], format?: (value: number) => string}} Axis
 * @typedef {{name: string, points: [number, number][], tone?: Tone}} Series points in order of x
 * @typedef {object} Stroke Separate lines that look alike, each from (x, y) to (x, y).
 * @property {"plain" | "dotted" | "heavy"} look
 * @property {string} [name] for the legend
 * @property {[number, number, number, number][]} lines
 *
 * @typedef {object} ChartSpec
 * @property {"line" | "step" | "bar"} type
 * @property {string} label what the chart shows, for screen readers
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {Stroke[]} [strokes] drawn in place of the series, which still give the figures
 * @property {(x: number) => string} [noteAt] says in words what the strokes show
 * @property {{x: number, label: string, pin?: string}[]} [markers] vertical lines, each under its
 *   label or, where several may crowd, a pin of one character
 * @property {{from: number, to: number, tone: Tone, label: string}[]} [bands] shaded spans of x
 * @property {number} [height] in pixels
 * @property {(x: number) => void} [onSelect] makes the chart a slider over its points
 */

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Fills `host` with a chart as wide as it is, a legend, and the same figures as a table.
 * @param {HTMLElement} host
 * @param {ChartSpec} spec
 */
export function drawChart(host, spec) {
  const canvas = el("div", { class: "chart-canvas", role: spec.onSelect ? "slider" : "img" });
  const legend = el("div", { class: "row baseline chart-legend" });
  const figures = el("div", { class: "table-scroll", role: "group", tabindex: 0 });
  const summary = el("summary", null, gettext("Show the figures"));
  const details = el("details", { ontoggle: listFigures }, summary, figures);
  /** @type {ReturnType<typeof plot> | undefined} */
  let drawn;
  /** @type {number | null} */
  let selected = null;
  let xs = xValues(spec);

  function draw() {
    drawn = plot(spec, canvas.clientWidth || 300);
    canvas.replaceChildren(drawn.picture);
    select(selected);
  }

  function listFigures() {
    figures.replaceChildren(details.open ? figureTable(spec, xs) : "");
  }

  /** Moves the cursor without calling `onSelect`. @param {number | null} x */
  function select(x) {
    selected = x;
    drawn?.moveCursor(x);
    if (!spec.onSelect) return;
    const now = x ?? xs[0] ?? 0;
    canvas.ariaValueMin = String(xs[0] ?? 0);
    canvas.ariaValueMax = String(xs.at(-1) ?? 0);
    canvas.ariaValueNow = String(now);
    canvas.ariaValueText = describe(spec, now);
  }

  /** @param {number} index */
  function choose(index) {
    const x = xs[Math.max(0, Math.min(xs.length - 1, index))];
    if (x === undefined || x === selected) return;
    select(x);
    spec.onSelect?.(x);
  }

  /** @param {Partial<ChartSpec>} changes */
  function update(changes) {
    spec = { ...spec, ...changes };
    xs = xValues(spec);
    const marks = (spec.markers ?? []).map(({ x, label }) =>
      gettext("%(label)s: %(value)s", { label, value: labelOn(spec.x, x) }),
    );
    canvas.ariaLabel = [spec.label, ...marks].join(". ");
    figures.ariaLabel = gettext("%(chart)s, as a table", { chart: spec.label });
    legend.replaceChildren(...legendKeys(spec));
    listFigures();
    draw();
  }

  if (spec.onSelect) {
    canvas.tabIndex = 0;
    /** @param {MouseEvent} event */
    const point = (event) => {
      if (drawn)
        choose(nearest(xs, drawn.xAt(event.clientX - canvas.getBoundingClientRect().left)));
    };
    canvas.addEventListener("click", point);
    canvas.addEventListener("pointermove", (event) => event.buttons === 1 && point(event));
    canvas.addEventListener("keydown", (event) => {
      if (!(event.key in KEY_STEPS)) return;
      event.preventDefault();
      event.stopPropagation();
      choose(nearest(xs, selected ?? xs[0]) + KEY_STEPS[event.key]);
    });
  }

  host.replaceChildren(el("div", { class: "chart" }, legend, canvas, details));
  update({});
  new ResizeObserver(draw).observe(canvas);
  return { update, select };
}

/** A step chart holds its last value between points. @param {ChartSpec} spec @param {number} x */
function valuesAt(spec, x) {
  return spec.series.map(({ points }) => {
    const point = points.findLast(([at]) => (spec.type === "step" ? at <= x : at === x));
    return point ? labelOn(spec.y, point[1]) : pgettext("value in a chart", "none");
  });
}

/** @param {ChartSpec} spec @param {number} x */
function noteAt(spec, x) {
  const band = spec.bands?.findLast(({ from, to }) => from <= x && x <= to);
  return band?.label ?? spec.noteAt?.(x) ?? "";
}

/** @param {ChartSpec} spec @param {number} x */
function describe(spec, x) {
  const values = valuesAt(spec, x).map((value, index) => `${spec.series[index].name} ${value}`);
  const parts = [`${spec.x.label} ${labelOn(spec.x, x)}`, ...values, noteAt(spec, x)];
  return parts.filter(Boolean).join(", ");
}

/** @param {ChartSpec} spec @param {number[]} xs */
function figureTable(spec, xs) {
  const notes = spec.bands?.length || spec.noteAt ? [gettext("Note")] : [];
  const headings = [spec.x.label, ...spec.series.map(({ name }) => name), ...notes];
  const rows = xs.map((x) => {
    const values = [...valuesAt(spec, x), ...notes.map(() => noteAt(spec, x))];
    const cells = values.map((text) => el("td", null, text));
    return el("tr", null, el("th", { scope: "row" }, labelOn(spec.x, x)), cells);
  });
  const heads = headings.map((text) => el("th", { scope: "col" }, text));
  return dataTable({}, heads, rows);
}

/** The y axis's name, then a key to the series, if there are several, and to the bands. @param {ChartSpec} spec */
function legendKeys(spec) {
  /** @param {string} classes @param {string} shape @param {string} text */
  function key(classes, shape, text) {
    const attributes = { class: classes, width: 24, height: 12, "aria-hidden": true };
    return el("span", { class: "bar" }, svg("svg", attributes, svg("path", { d: shape })), text);
  }
  const bands = new Map(spec.bands?.map(({ label, tone }) => [label, tone]));
  return [
    el("b", null, spec.y.label),
    ...(spec.series.length > 1 ? spec.series : []).map((series, index) =>
      key(`chart-series ${toneOf(series, index)}`, "M0 6H24", series.name),
    ),
    ...(spec.strokes ?? []).flatMap(({ look, name }) =>
      name ? key(`chart-stroke ${look}`, "M2 6H22", name) : [],
    ),
    ...[...bands].map(([label, tone]) => key(`chart-band ${tone}`, "M0 0H24V12H0z", label)),
  ];
}
