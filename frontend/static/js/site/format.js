import { gettext, language, pgettext } from "../words/i18n.js";

/** 75 is "1:15" and 3675 is "1:01:15". @param {number} seconds */
export function formatClock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

/** @param {number} number @param {Intl.NumberFormatOptions} [options] */
export function formatNumber(number, options) {
  return number.toLocaleString(language, options);
}

/** 0.25 is "25%". @param {number} share */
export const formatPercent = (share) => formatNumber(share, { style: "percent" });

/** "Ann, Bo and Cy". @param {string[]} items */
export const formatList = (items) => new Intl.ListFormat(language).format(items);

/** 1 is "1st" and 112 is "112th". @param {number} number */
export function ordinal(number) {
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(number);
  const values = { number: formatNumber(number) };
  if (form === "one") return pgettext("ordinal: one", "%(number)sst", values);
  if (form === "two") return pgettext("ordinal: two", "%(number)snd", values);
  if (form === "few") return pgettext("ordinal: few", "%(number)srd", values);
  return pgettext("ordinal: other", "%(number)sth", values);
}

/** @param {string | number | Date} moment @param {Intl.DateTimeFormatOptions} options */
export function formatDate(moment, options) {
  const shown = new Date(moment).toLocaleString(language, options);
  // `Intl` leaves out the ordinal of "1er mai".
  return shown.replace(/(?<![\d:])1(?=\s\p{L})/u, pgettext("first day of a month", "1"));
}

/** @param {number | string} level */
export const computerName = (level) => gettext("Computer, level %(level)s", { level });

/** The names that the site gives are reserved, and stored in English. @param {string} name */
export function shownName(name) {
  const level = name.match(/^Computer, level (\d)$/)?.[1];
  if (level) return computerName(level);
  return isDeleted(name) ? gettext("deleted player") : name;
}

/** A deleted account's games may still be labelled as a program's. @param {string} name */
export function isDeleted(name) {
  return /^deleted player( [0-9a-f]+)?$/.test(name);
}

/** What the face cards show in this language, by their codes. @type {Record<string, string>} */
export const FACE_LETTERS = {
  // Translators: the letter on a King. Cards can be drawn with A, B, D, J, K, Q, R and V.
  K: pgettext("card letter", "K"),
  Q: pgettext("card letter", "Q"),
  J: pgettext("card letter", "J"),
};
