/**
 * The key that was pressed, in lower case, as a shortcut names it. A layout with no Latin letters,
 * such as Russian or Arabic, answers by the key's place on an English keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function keyOf({ key = "", code, shiftKey }) {
  // On an AZERTY keyboard the top row gives digits only with Shift.
  const digit = !shiftKey && /^Digit(\d)$/.exec(code)?.[1];
  if (digit) return digit;
  if (/^[ -~\p{Script=Latin}]/u.test(key)) return key.toLowerCase();
  if (key === "؟") return "?";
  return /^(?:Key|Numpad)(\w)$/.exec(code)?.[1].toLowerCase() ?? key;
}

/**
 * Whether a key belongs to a field or a dialog, or has been dealt with already.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ target, defaultPrevented }) {
  const typing =
    target instanceof Element && target.closest("input, textarea, select, [contenteditable]");
  return Boolean(defaultPrevented || typing || document.querySelector("dialog[open]"));
}
