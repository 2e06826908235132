import { drawChart } from "../site/chart.js";
import { byId, pageData } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { gettext } from "../words/i18n.js";

/** @type {{days: string[], players: number[], games: number[], sign_ups: number[]}} */
const { days, players, games, sign_ups: signUps } = pageData("activity-data");

/** @param {string} name @param {number[]} counts @returns {import("../site/chart.js").Series} */
const series = (name, counts) => ({ name, points: counts.map((count, day) => [day, count]) });

const last = days.length - 1;
drawChart(byId("activity-chart"), {
  type: "line",
  label: gettext("Games, players and sign-ups on each day"),
  x: {
    label: gettext("Day"),
    format: (day) => formatDate(days[day], { day: "numeric", month: "short", timeZone: "UTC" }),
    ticks: [0, last >> 1, last],
  },
  y: { label: gettext("Each day"), min: 0, max: Math.max(4, ...games, ...signUps) },
  series: [
    series(gettext("Games"), games),
    series(gettext("Players"), players),
    series(gettext("Sign-ups"), signUps),
  ],
});
