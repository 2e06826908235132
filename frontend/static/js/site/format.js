/** 75 is "1:15" and 3675 is "1:01:15". @param {number} seconds */
export function formatClock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString("en-GB");
}

/** "1 move", "1,200 moves". @param {number} count @param {string} one @param {string} [many] */
export function plural(count, one, many = `${one}s`) {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** 1 is "1st" and 112 is "112th". @param {number} number */
export function ordinal(number) {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  return formatNumber(number) + ((!isTeen && ["", "st", "nd", "rd"][number % 10]) || "th");
}

/** A moment in the reader's time zone: "3 May 2026, 14:05". @param {string | number | Date} moment */
export function formatDateTime(moment) {
  return new Date(moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
