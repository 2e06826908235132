import { runJob } from "../coach/jobs.js";
import { drawChart } from "../site/chart.js";
import { byId, pageData } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { leaveFor, once } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @import {Series, Tone} from "../site/chart.js" */

const AVERAGED = 10;

/** @type {[at: string, value: number][]} */
const points = pageData("points") ?? [];
const values = points.map(([, value]) => value);

/** One step a point, labelled with its day. @param {string} label */
function timeAxis(label) {
  const last = points.length - 1;
  /** The axis of a single game runs on past it. @param {number} index */
  const format = (index) =>
    formatDate(points[Math.min(index, last)][0], { day: "numeric", month: "short" });
  const ticks = [0, last >> 1, last].filter(
    (index, place, all) => place === 0 || format(index) !== format(all[place - 1]),
  );
  return { label, format, min: 0, max: last, ticks };
}

/** @param {string} name @param {number[]} figures @param {Tone} tone @returns {Series} */
const line = (name, figures, tone) => ({ name, points: [...figures.entries()], tone });

/** An average says nothing new of only a few games. */
function withAverage() {
  if (values.length <= AVERAGED) return [line(gettext("Each game"), values, "good")];
  const averages = values.map((_, index) => {
    const recent = values.slice(Math.max(0, index + 1 - AVERAGED), index + 1);
    return Math.round(recent.reduce((sum, value) => sum + value) / recent.length);
  });
  const average = gettext("Average of %(number)s", { number: AVERAGED });
  return [line(gettext("Each game"), values, "neutral"), line(average, averages, "good")];
}

function cardsHomeChart() {
  const count = points.length;
  return {
    label: ngettext(
      "Cards home in the last %(count)s game",
      "Cards home in the last %(count)s games",
      count,
    ),
    x: timeAxis(ngettext("The last %(count)s game", "The last %(count)s games", count)),
    y: { label: gettext("Cards home"), min: 0, max: 104, ticks: [0, 26, 52, 78, 104] },
  };
}

function mistakesChart() {
  const label = gettext("Points lost to mistakes");
  const reviewed = ngettext("%(count)s reviewed game", "%(count)s reviewed games", points.length);
  return { label, x: timeAxis(reviewed), y: { label, min: 0, max: Math.max(50, ...values) } };
}

/**
 * Has each game judged, one at a time, and then shows their mistakes. Leaving part-way loses
 * nothing, since the server keeps each judgement.
 */
async function judgeGames() {
  /** @type {string[]} */
  const games = pageData("unjudged");
  const status = byId("judging");
  try {
    for (const [index, game] of games.entries()) {
      const place = { number: index + 1, total: games.length };
      status.textContent = gettext("Reviewing game %(number)s of %(total)s…", place);
      await runJob("judgement", game);
    }
  } finally {
    status.textContent = "";
  }
  const address = new URL(location.href);
  address.searchParams.set("chart", "mistakes");
  // With a fragment, the same address would not be loaded again.
  await leaveFor(address.search);
}

const host = document.getElementById("chart");
if (host) {
  const chart = host.hasAttribute("data-mistakes") ? mistakesChart() : cardsHomeChart();
  drawChart(host, { type: "line", series: withAverage(), ...chart });
}
document.getElementById("judge-games")?.addEventListener("click", once(judgeGames));
