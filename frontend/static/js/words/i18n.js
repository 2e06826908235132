/**
 * Messages in the page's language. The server gives each language its own copy of a bundle, which
 * starts by adding to `translations`. With none, as in English, a message stands as it is written.
 *
 * @typedef {Record<string, string | number>} Values
 * @typedef {Record<string, string | Record<string, string>>} Translations
 */

export const language = globalThis.document?.documentElement?.lang || "en-GB";

const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);
const scope = /** @type {{translations?: Translations}} */ (globalThis);

/** @param {string} message @param {Values} [values] one for each `%(name)s` */
export function gettext(message, values) {
  return pgettext("", message, values);
}

/**
 * `context` tells apart two meanings of the same English.
 * @param {string} context @param {string} message @param {Values} [values]
 */
export function pgettext(context, message, values) {
  const found = lookUp(context, message);
  return fill(typeof found === "string" ? found : (found?.one ?? message), values);
}

/**
 * `%(count)s` is filled in for you.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  const found = lookUp("", one);
  const english = count === 1 ? one : many;
  const text = typeof found === "object" ? (found[plurals.select(count)] ?? found.other) : english;
  return fill(text, { count: numbers.format(count), ...values });
}

/** For a sentence that starts with a placeholder, such as "the 6♥". @param {string} text */
export const capitalised = (text) =>
  text.replace(/^./u, (first) => first.toLocaleUpperCase(language));

/** @param {string} context @param {string} message */
const lookUp = (context, message) =>
  scope.translations?.[context ? `${context}\x04${message}` : message];

/** A placeholder with no value stays, for `sentence` to fill. @param {string} text @param {Values} [values] */
const fill = (text, values = {}) =>
  text.replace(/%%|%\((\w+)\)s/g, (whole, name) => (name ? String(values[name] ?? whole) : "%"));

/**
 * A translated sentence with elements in it, as children for `el`. Each `%(name)s` becomes
 * `parts.name`, and the words between `<name>` and `</name>` go inside the element `parts.name`.
 * Players' text belongs in `parts`, where it stays text.
 * @param {string} text
 * @param {Record<string, Node | string | number>} parts
 * @returns {Node[]}
 */
export function sentence(text, parts) {
  /** The elements not yet closed, outermost first. @type {ParentNode[]} */
  const open = [document.createDocumentFragment()];
  for (const piece of text.split(/(%\(\w+\)s|<\/?\w+>)/).filter(Boolean)) {
    const [, value, slash, tag] = piece.match(/^(?:%\((\w+)\)s|<(\/?)(\w+)>)$/) ?? [];
    const part = parts[value ?? tag] ?? piece;
    const isElement = tag && part instanceof Element;
    if (isElement && slash) open.pop();
    else open.at(-1)?.append(part instanceof Node ? part : String(part));
    if (isElement && !slash) open.push(part);
  }
  return [...open[0].childNodes];
}
