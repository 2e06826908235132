/** The title of a watched game. A feed's own is English, so it is made again from the facts. */

import { formatDate } from "../site/format.js";
import { gettext } from "../words/i18n.js";

/** @typedef {{mode: string, day: string, rated?: boolean, format?: string}} Origin */

/** @param {{deal: string | null, origin: Origin | null}} game */
export function titleOf({ deal, origin }) {
  if (origin) return gettext("Practice: %(deal)s", { deal: secretDeal(origin) });
  return deal ? gettext("Deal %(number)s", { number: deal }) : gettext("Imported deal");
}

/** @param {Origin} origin */
function secretDeal({ mode, day, rated, format }) {
  if (mode !== "daily" && mode !== "race") return gettext("Secret deal");
  const values = { day: formatDate(day, { dateStyle: "long", timeZone: "UTC" }) };
  if (mode === "daily") return gettext("Daily, %(day)s", values);
  if (format === "sprint") return gettext("Sprint of %(day)s", values);
  return rated ? gettext("Quick match of %(day)s", values) : gettext("Race of %(day)s", values);
}
