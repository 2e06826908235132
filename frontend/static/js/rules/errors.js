/** The two ways to be wrong. Both messages are fit to show to a player. */

const LONGEST_QUOTE = 30;

/** Text that names no move, deal or rules profile. */
export class BadNotation extends Error {
  forPlayer = true;
}

/** A well-formed move that the position does not allow. */
export class IllegalMove extends Error {
  forPlayer = true;
}

/** Someone's input, made short and printable for an error message. @param {string} text */
export function quoted(text) {
  const chars = [...text];
  const shown = chars.slice(0, LONGEST_QUOTE).join("");
  return `“${shown.replace(/(?! )[\p{C}\p{Z}]/gu, "?")}${chars.length > LONGEST_QUOTE ? "…" : ""}”`;
}
