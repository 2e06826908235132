import { el } from "../site/dom.js";

/** @import {Box} from "./board.js" */

/**
 * Adds an element to the board.
 * @param {Element} parent
 * @param {string} className
 * @param {import("../site/dom.js").Attributes} [attributes]
 */
export function part(parent, className, attributes) {
  return parent.appendChild(el("div", { class: className, ...attributes }));
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function fit({ style }, { x, y, width, height }) {
  style.left = `${x}px`;
  style.top = `${y}px`;
  style.width = `${width}px`;
  style.height = `${height}px`;
}

/** @type {WeakMap<HTMLElement, Record<string, string | undefined>>} It is far quicker to read than a dataset. */
const written = new WeakMap();

/**
 * Sets or removes a data attribute, leaving it alone (and styles valid) if it is right already.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string | boolean | null | undefined} value
 */
export function flag(element, name, value) {
  const text = value === true ? "" : value || undefined;
  const known = written.get(element) ?? {};
  if (known[name] === text) return;
  known[name] = text;
  written.set(element, known);
  if (text === undefined) delete element.dataset[name];
  else element.dataset[name] = text;
}

/** @param {HTMLElement} element @param {Record<string, Parameters<typeof flag>[2]>} values */
export function flags(element, values) {
  for (const [name, value] of Object.entries(values)) flag(element, name, value);
}

/**
 * The name of the pile whose control an event reached.
 * @param {EventTarget | null} target
 */
export const pileOf = (target) => (target instanceof HTMLElement ? target.dataset.pile : undefined);
