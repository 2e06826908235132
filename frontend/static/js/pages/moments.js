/** Puts what the `moment` filter wrote into the reader's own time zone. */

import { formatDate } from "../site/format.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  day: { dateStyle: "long" },
  time: { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
};

for (const time of document.querySelectorAll("time")) {
  const style = STYLES[time.dataset.moment ?? ""];
  if (!style) continue;
  const moment = new Date(time.dateTime);
  const needsYear = style === STYLES.time && moment.getFullYear() !== new Date().getFullYear();
  time.textContent = formatDate(moment, needsYear ? { ...style, year: "numeric" } : style);
}
