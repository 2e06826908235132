import { el } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { gettext } from "../words/i18n.js";
import { namesOf, pointCount } from "./words.js";

const STEPS = [1, 2, 3];

/** Those who tie share a step. @param {import("./types.js").Tournament} tournament */
export function podium({ standings, status, cancelled }) {
  if (status !== "finished" || cancelled) return null;
  const steps = STEPS.flatMap((step) => {
    const rows = standings.filter(({ rank, points }) => rank === step && points > 0);
    if (rows.length === 0) return [];
    return el(
      "li",
      { "data-step": step },
      el("b", { translate: "no" }, namesOf(rows)),
      el("div", null, el("strong", null, ordinal(step)), " ", pointCount(rows[0].points)),
    );
  });
  return steps.length > 0 && el("ol", { class: "steps", "aria-label": gettext("Podium") }, steps);
}
