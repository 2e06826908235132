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
