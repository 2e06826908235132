/** The chart of how everyone in a table did. */

import { drawChart } from "../site/chart.js";
import { formatNumber } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @param {HTMLElement} host @param {import("./leaderboard-table.js").Leaderboard} board */
export function drawSpread(host, { kind, histogram, me }) {
  const unit = kind === "day" ? gettext("Cards home") : gettext("Points");
  const width = histogram[1]?.low ?? 1;
  const inSteps = gettext("%(unit)s, in steps of %(step)s", { unit, step: formatNumber(width) });
  const mine = me && (kind === "day" ? me.cards_home : me.points);
  drawChart(host, {
    type: "bar",
    label:
      kind === "day"
        ? gettext("How many players have each score, in cards home")
        : gettext("How many players have each score, in points"),
    height: 190,
    x: { label: width > 1 ? inSteps : unit },
    y: { label: gettext("Players") },
    series: [
      { name: gettext("Players"), points: histogram.map(({ low, players }) => [low, players]) },
    ],
    markers:
      mine === null ? [] : [{ x: mine - (mine % width), label: pgettext("on a chart", "You") }],
  });
}
