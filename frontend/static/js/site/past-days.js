/** A sealed daily is named where a deal's number would be, as `daily-2026-05-03`. */

import { gettext } from "../words/i18n.js";
import { formatDate } from "./format.js";

/** Gives nothing for a numbered deal. @param {string} deal */
export const dayOf = (deal) => deal.match(/^daily-(\d{4}-\d\d-\d\d)$/)?.[1];

/** "Deal 12345" or "Daily, 3 May". @param {string} deal */
export function dealTitle(deal) {
  const day = dayOf(deal);
  if (!day) return gettext("Deal %(number)s", { number: deal });
  const year = day.startsWith(String(new Date().getFullYear())) ? undefined : "numeric";
  const shown = formatDate(day, { day: "numeric", month: "long", year, timeZone: "UTC" });
  return gettext("Daily, %(day)s", { day: shown });
}
