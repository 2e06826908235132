/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Builds an element. Text stays text. `onclick: fn` adds a listener; `true` sets an attribute and
 * `false` or null leaves it out, except that `aria-*` spells booleans.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * Builds an SVG element, as `el` builds an HTML one.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A button with no guard. @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export function plainButton(label, onclick, look = "", attributes = {}) {
  return el("button", { class: `button ${look}`, type: "button", onclick, ...attributes }, label);
}

/** @param {string} label @param {string} href */
export function linkButton(label, href, look = "") {
  return el("a", { class: `button ${look}`, href, "data-key": href }, label);
}

/** @param {string} text */
export const badge = (text, look = "") => el("span", { class: `badge ${look}` }, text);

/** @param {string} path It is drawn as a line, on a grid of 24. */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {string} legend @param {...(Child | Child[])} children */
export const fieldset = (legend, ...children) =>
  el("fieldset", null, el("legend", null, legend), ...children);

/** @param {Attributes} attributes @param {Node[]} headings @param {Node[]} rows */
export function dataTable(attributes, headings, rows) {
  const head = el("thead", null, el("tr", null, headings));
  return el("table", { class: "data-table", ...attributes }, head, el("tbody", null, rows));
}

/** Writing the same text again would cost a layout, and be spoken again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Finds an element that the page's template is sure to have. @param {string} selector @param {ParentNode} [within] */
export const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} id */
export const byId = (id) => find(`#${id}`);

/**
 * The value that a template's `json_script` wrote.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes | null | undefined} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * Replaces a live region's content if it differs. The focus stays on the same `data-key`.
 * @param {HTMLElement} host
 * @param {...(Child | Child[])} children
 */
export function redraw(host, ...children) {
  const fresh = el("div", null, ...children);
  if (fresh.innerHTML === host.innerHTML) return;
  const focused = host.querySelector(":focus")?.getAttribute("data-key");
  host.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const same = host.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  const next = same ?? host.querySelector("[data-key]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
