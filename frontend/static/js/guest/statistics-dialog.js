import { confirmDialog, openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { formatClock, formatNumber } from "../site/format.js";
import { clearStatistics, readStatistics } from "./statistics.js";

/** @type {Record<string, string>} */
const PROBLEMS = {
  blocked: "This browser blocks storage, so it cannot keep statistics.",
  newer: "Your statistics come from a newer version of this site. Reload while online to see them.",
  damaged: "Your statistics were damaged and could not be read. Your game is not affected.",
};
const ABOUT =
  "Kept only in this browser. Undo, a hint, the solver or an imported record makes a win aided. Fastest and fewest count unaided wins.";

export async function openStatistics() {
  const { statistics, problem } = readStatistics();
  const { totals, recent } = statistics;
  const nothing = problem ? PROBLEMS[problem] : "Finish a game, and your results appear here.";
  const body =
    totals.played === 0
      ? el("p", { class: "empty" }, nothing)
      : el(
          "div",
          { class: "stack" },
          figures(totals),
          el("p", { class: "muted" }, ABOUT),
          list(recent),
        );
  const actions = totals.played === 0 ? [] : [{ label: "Clear", value: "clear" }];
  const { closed } = openDialog({
    title: "Your statistics",
    body,
    actions,
    wide: totals.played > 0,
  });
  if ((await closed) !== "clear") return;
  const message = "Your results are removed from this browser. The game on the table stays.";
  if (
    await confirmDialog({
      title: "Clear your statistics?",
      message,
      confirm: "Clear",
      danger: true,
    })
  ) {
    clearStatistics();
  }
}

/** @param {import("./statistics.js").Totals} totals */
function figures(totals) {
  const { played, won, wonUnaided } = totals;
  const pairs = [
    ["Played", formatNumber(played)],
    ["Won unaided", formatNumber(wonUnaided)],
    ["Won with aid", formatNumber(won - wonUnaided)],
    ["Win rate", `${Math.round((100 * won) / played)}%`],
    ["Average home", (totals.cardsHome / played).toFixed(1)],
    ["Most home", totals.mostCardsHome],
    ["Streak / best", `${totals.streak} / ${totals.bestStreak}`],
    ["Fastest win", wonUnaided ? formatClock(totals.fastest) : "–"],
    ["Fewest moves", wonUnaided ? formatNumber(totals.fewestMoves) : "–"],
  ];
  const items = pairs.map(([name, value]) =>
    el("div", null, el("dt", null, name), el("dd", null, value)),
  );
  return el("dl", { class: "stats guest-figures" }, items);
}

/** @param {import("./statistics.js").Result} result */
function outcomeOf({ won, aided, imported }) {
  if (imported) return won ? "Imported, won" : "Imported, not won";
  if (!won) return "Not won";
  return aided ? "Won with aid" : "Won unaided";
}

/** @param {import("./statistics.js").Result[]} results */
function list(results) {
  const number = { class: "number" };
  const heads = ["Deal", "Result", "Home", "Moves", "Time"].map((name, index) =>
    el("th", { scope: "col", ...(index > 1 && number) }, name),
  );
  const rows = results.map((result) => {
    const { deal, rules, cardsHome, moves, seconds } = result;
    const href = `/deal/${encodeURIComponent(deal)}?${new URLSearchParams({ rules })}`;
    return el(
      "tr",
      null,
      el("th", { scope: "row" }, el("a", { href }, deal)),
      el("td", null, outcomeOf(result)),
      [cardsHome, formatNumber(moves), formatClock(seconds)].map((value) =>
        el("td", number, value),
      ),
    );
  });
  return el(
    "table",
    { class: "data-table guest-results" },
    el("caption", null, "Latest games"),
    el("thead", null, el("tr", null, heads)),
    el("tbody", null, rows),
  );
}
