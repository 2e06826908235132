import { drawChart } from "../site/chart.js";
import { pageData } from "../site/dom.js";
import { formatDate } from "../site/format.js";
import { once } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";

const AVERAGED = 10;

/** @typedef {{at: string, rating: number, gain: number}} RatingPoint */

/** @type {{progress: {at: string, cards_home: number}[], rating_history: RatingPoint[], sprint_rating_history: RatingPoint[], puzzle_rating_history: RatingPoint[]}} */
const {
  progress,
  rating_history: full,
  sprint_rating_history: sprint,
  puzzle_rating_history: puzzle,
} = pageData("charts");

/** @param {number[]} values @returns {[number, number][]} */
const inOrder = (values) => values.map((value, index) => [index, value]);

/** One step a game, labelled with its day. @param {string} label @param {string[]} moments */
function timeAxis(label, moments) {
  const last = moments.length - 1;
  /** @param {number} index */
  const format = (index) => formatDate(moments[index], { day: "numeric", month: "short" });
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
  const homes = progress.map((game) => game.cards_home);
  const days = progress.map((game) => game.at);
  drawChart(progressHost, {
    type: "line",
    label: ngettext(
      "Cards home in the last %(count)s game",
      "Cards home in the last %(count)s games",
      homes.length,
    ),
    x: timeAxis(
      ngettext("The last %(count)s game", "The last %(count)s games", homes.length),
      days,
    ),
    y: { label: gettext("Cards home"), min: 0, max: 104, ticks: [0, 26, 52, 78, 104] },
    series: withAverage(homes),
  });
}

const mistakesHost = document.getElementById("mistakes-chart");
if (mistakesHost) {
  /** @type {{at: string, cost: number}[]} */
  const games = pageData("charts").mistakes.games;
  const costs = games.map(({ cost }) => Math.round(100 * cost));
  const label = gettext("Points lost to mistakes");
  drawChart(mistakesHost, {
    type: "line",
    label,
    x: timeAxis(
      ngettext("%(count)s reviewed game", "%(count)s reviewed games", games.length),
      games.map((game) => game.at),
    ),
    y: { label, min: 0, max: Math.max(50, ...costs) },
    series: withAverage(costs),
  });
}

document.getElementById("judge-games")?.addEventListener(
  "click",
  once(async () => {
    const { judgeGames } = await import("../coach/judge-games.js");
    await judgeGames(
      pageData("unjudged"),
      /** @type {HTMLElement} */ (document.getElementById("judging")),
    );
  }),
);

for (const [format, ratings] of Object.entries({ full, sprint, puzzle })) {
  const ratingHost = document.getElementById(`${format}-rating-chart`);
  if (!ratingHost || !ratings.length) continue;
  const [first] = ratings;
  const history = [{ ...first, rating: first.rating - first.gain }, ...ratings];
  const days = history.map((match) => match.at);
  drawChart(ratingHost, {
    type: "line",
    label:
      format === "puzzle"
        ? gettext("Rating after each puzzle")
        : gettext("Rating after each quick match"),
    x: timeAxis(format === "puzzle" ? gettext("Puzzles") : gettext("Quick matches"), days),
    y: { label: gettext("Rating") },
    series: [{ name: gettext("Rating"), points: inOrder(history.map((match) => match.rating)) }],
  });
}
