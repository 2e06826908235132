import { runJob } from "../coach/jobs.js";
import { drawChart } from "../site/chart.js";
import { byId, pageData } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { once, reloadPage } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";

const AVERAGED = 10;

const charts = pageData("charts");

/** @param {number[]} values @returns {[number, number][]} */
const inOrder = (values) => values.map((value, index) => [index, value]);

/** One step a game, labelled with its day. @param {string} label @param {{at: string}[]} games */
function timeAxis(label, games) {
  const last = games.length - 1;
  /** The axis of a single game runs on past it. @param {number} index */
  const format = (index) =>
    formatDate(games[Math.min(index, last)].at, { day: "numeric", month: "short" });
  const ticks = [0, last >> 1, last].filter(
    (index, place, all) => place === 0 || format(index) !== format(all[place - 1]),
  );
  return { label, format, min: 0, max: last, ticks };
}

/** @param {number[]} values One for each game. @returns {import("../site/chart.js").Series[]} */
function withAverage(values) {
  const averages = values.map((_, index) => {
    const recent = values.slice(Math.max(0, index + 1 - AVERAGED), index + 1);
    return Math.round(recent.reduce((sum, value) => sum + value) / recent.length);
  });
  const average = gettext("Average of %(number)s", { number: AVERAGED });
  return [
    { name: gettext("Each game"), points: inOrder(values), tone: "neutral" },
    { name: average, points: inOrder(averages), tone: "good" },
  ];
}

const progressHost = document.getElementById("progress-chart");
if (progressHost) {
  /** @type {{at: string, cards_home: number}[]} */
  const games = charts.progress;
  const homes = games.map((game) => game.cards_home);
  const latest = ngettext("The last %(count)s game", "The last %(count)s games", games.length);
  drawChart(progressHost, {
    type: "line",
    label: ngettext(
      "Cards home in the last %(count)s game",
      "Cards home in the last %(count)s games",
      games.length,
    ),
    x: timeAxis(latest, games),
    y: { label: gettext("Cards home"), min: 0, max: 104, ticks: [0, 26, 52, 78, 104] },
    series: withAverage(homes),
  });
}

const mistakesHost = document.getElementById("mistakes-chart");
if (mistakesHost) {
  /** @type {{at: string, cost: number}[]} */
  const games = charts.mistakes.games;
  const costs = games.map(({ cost }) => Math.round(100 * cost));
  const label = gettext("Points lost to mistakes");
  const reviewed = ngettext("%(count)s reviewed game", "%(count)s reviewed games", games.length);
  drawChart(mistakesHost, {
    type: "line",
    label,
    x: timeAxis(reviewed, games),
    y: { label, min: 0, max: Math.max(50, ...costs) },
    series: withAverage(costs),
  });
}

document.getElementById("judge-games")?.addEventListener("click", once(judgeGames));

for (const [format, prefix] of Object.entries({ full: "", sprint: "sprint_", puzzle: "puzzle_" })) {
  /** @type {{at: string, rating: number, gain: number}[]} */
  const ratings = charts[`${prefix}rating_history`];
  const ratingHost = document.getElementById(`${format}-rating-chart`);
  if (!ratingHost || !ratings.length) continue;
  const [first] = ratings;
  const history = [{ ...first, rating: first.rating - first.gain }, ...ratings];
  drawChart(ratingHost, {
    type: "line",
    label:
      format === "puzzle"
        ? gettext("Rating after each puzzle")
        : gettext("Rating after each quick match"),
    x: timeAxis(format === "puzzle" ? gettext("Puzzles") : gettext("Quick matches"), history),
    y: { label: gettext("Rating") },
    series: [{ name: gettext("Rating"), points: inOrder(history.map((match) => match.rating)) }],
  });
}

/**
 * Has each game judged, one at a time, and then shows the page afresh. Leaving part-way loses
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
  await reloadPage();
}
