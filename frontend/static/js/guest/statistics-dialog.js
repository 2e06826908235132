import { confirmDialog, openDialog } from "../site/dialog.js";
import { dataTable, el, plainButton } from "../site/dom.js";
import { formatClock, formatNumber, formatPercent } from "../site/format.js";
import { dayOf, dealTitle } from "../site/past-days.js";
import { gettext, pgettext } from "../words/i18n.js";
import { erasesAfterAWeek } from "./save.js";
import { clearStatistics, latestGames, readStatistics } from "./statistics.js";

/** @type {Record<string, string>} */
const PROBLEMS = {
  blocked: gettext("This browser blocks storage, so it cannot keep statistics."),
  newer: gettext(
    "Your statistics come from a newer version of this site. Reload while online to see them.",
  ),
  damaged: gettext(
    "Your statistics were damaged and could not be read. Your game is not affected.",
  ),
};
const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const ABOUT = gettext(
  "Kept only in this browser. Undo, a hint or the solver makes a win aided. Fastest and fewest count unaided wins. Imported games and practice from a position are in no total.",
);

export async function openStatistics() {
  const { statistics, problem } = readStatistics();
  const [{ totals }, recent] = [statistics, latestGames(statistics)];
  const isEmpty = totals.played === 0 && recent.length === 0;
  const nothing = problem
    ? PROBLEMS[problem]
    : gettext("Finish a game, and your results appear here.");
  const content = isEmpty
    ? el("p", { class: "empty" }, nothing)
    : [totals.played > 0 && figures(totals), el("p", { class: "muted" }, ABOUT), list(recent)];
  const isMember = document.body.matches("[data-signed-in]:not([data-guest])");
  const isAtRisk = erasesAfterAWeek() && !isMember;
  const clear = pgettext("verb", "Clear");
  const { close, closed } = openDialog({
    title: gettext("Your statistics"),
    body: el("div", { class: "stack" }, isAtRisk && safariNote(), content),
    buttons: isEmpty ? [] : [plainButton(clear, () => close("clear"))],
    wide: !isEmpty,
  });
  const question = {
    title: gettext("Clear your statistics?"),
    message: gettext("Your results are removed from this browser. The game on the table stays."),
    confirm: clear,
    danger: true,
  };
  if ((await closed) && (await confirmDialog(question))) clearStatistics();
}

function safariNote() {
  const text = gettext(
    "Safari erases a site’s data after a week without a visit. An account keeps your games. Games played after adding this site to the Home Screen are kept too.",
  );
  const signUp = el("a", { href: "/accounts/signup/?next=/games" }, gettext("Sign up"));
  return el("p", { class: "notice" }, text, " ", signUp);
}

/** @param {import("./statistics.js").Totals} totals */
function figures(totals) {
  const { played, won, wonUnaided } = totals;
  const pairs = [
    [pgettext("games", "Played"), formatNumber(played)],
    [pgettext("games", "Won unaided"), formatNumber(wonUnaided)],
    [pgettext("games", "Won with aid"), formatNumber(won - wonUnaided)],
    [gettext("Win rate"), formatPercent(won / played)],
    [gettext("Average home"), formatNumber(totals.cardsHome / played, ONE_DECIMAL)],
    [gettext("Most home"), totals.mostCardsHome],
    [gettext("Streak / best"), `${totals.streak} / ${totals.bestStreak}`],
    [gettext("Fastest win"), wonUnaided ? formatClock(totals.fastest) : "–"],
    [gettext("Fewest moves"), wonUnaided ? formatNumber(totals.fewestMoves) : "–"],
  ];
  const items = pairs.map(([name, value]) =>
    el("div", null, el("dt", null, name), el("dd", null, value)),
  );
  return el("dl", { class: "stats guest-figures" }, items);
}

/** @param {import("./statistics.js").Result} result */
function outcomeOf({ won, aided, imported, fromPosition }) {
  if (fromPosition) return gettext("From a position");
  if (imported) return won ? gettext("Imported, won") : gettext("Imported, not won");
  if (!won) return gettext("Not won");
  return aided ? pgettext("one game", "Won with aid") : pgettext("one game", "Won unaided");
}

/** @param {import("./statistics.js").Result[]} results */
function list(results) {
  const number = { class: "number" };
  const heads = [
    pgettext("noun", "Deal"),
    gettext("Result"),
    pgettext("cards", "Home"),
    gettext("Moves"),
    gettext("Time"),
  ].map((name, index) => el("th", { scope: "col", ...(index > 1 && number) }, name));
  const rows = results.map((result) => {
    const { deal, rules, cardsHome, moves, seconds } = result;
    const href = `/deal/${encodeURIComponent(deal)}?${new URLSearchParams({ rules })}`;
    const name = el(
      "th",
      { scope: "row" },
      el("a", { href }, dayOf(deal) ? dealTitle(deal) : deal),
    );
    const values = [cardsHome, formatNumber(moves), formatClock(seconds)];
    const cells = values.map((value) => el("td", number, value));
    return el("tr", null, name, el("td", null, outcomeOf(result)), cells);
  });
  const table = dataTable({ class: "data-table guest-results" }, heads, rows);
  table.createCaption().textContent = gettext("Latest games");
  return table;
}
