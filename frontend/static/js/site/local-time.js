/** Moments in the reader's own time zone. */

import { gettext, language, pgettext } from "../words/i18n.js";
import { formatDate } from "./format.js";

const DAY_MS = 86_400_000;

/**
 * "tomorrow at 02:00", or further off, "Friday 8 May at 02:00".
 * @param {string | number | Date} when
 */
export function formatMoment(when, now = new Date()) {
  const moment = new Date(when);
  const time = formatDate(moment, { hour: "2-digit", minute: "2-digit" });
  const days = dayNumber(moment) - dayNumber(now);
  if (Math.abs(days) <= 1) {
    const day = new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(days, "day");
    return pgettext("yesterday, today or tomorrow", "%(day)s at %(time)s", { day, time });
  }
  const year = moment.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const day = formatDate(moment, { weekday: "long", day: "numeric", month: "long", year });
  return gettext("%(day)s at %(time)s", { day, time });
}

/** Rewrites what the `local_time` filter wrote. @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const style = time.dataset.local;
    if (style === "time") time.textContent = formatMoment(time.dateTime);
    if (style === "day") time.textContent = formatDate(time.dateTime, { dateStyle: "long" });
  }
}

/** Counts dates on the wall, since a day need not be 24 hours long. @param {Date} moment */
const dayNumber = (moment) =>
  Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate()) / DAY_MS;
