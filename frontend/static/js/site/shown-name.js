import { gettext } from "../words/i18n.js";

/** The names that the site gives are reserved, and stored in English. @param {string} name */
export function shownName(name) {
  const level = name.match(/^Computer, level (\d)$/)?.[1];
  if (level) return gettext("Computer, level %(level)s", { level });
  return isDeleted(name) ? gettext("deleted player") : name;
}

/** A deleted account's games may still be labelled as a program's. @param {string} name */
export function isDeleted(name) {
  return /^deleted player( [0-9a-f]+)?$/.test(name);
}
