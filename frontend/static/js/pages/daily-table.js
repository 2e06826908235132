import { followResult } from "../contests/follow-result.js";
import { RETRY_MS, showComputers, TRIES } from "../daily/computers.js";
import { timerOn } from "../daily/countdown.js";
import { shareButton, tellCrowd, tellGuestResult } from "../daily/result.js";
import { showSuggestions } from "../daily/suggestions.js";
import { raceComputer } from "../races/starting.js";
import { byId, el, linkButton, pageData, redraw } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { gettext, ngettext } from "../words/i18n.js";

const WARNING_MINUTES = 15;
const LOOK_EVERY_MS = 5000;

const attempt = byId("attempt");
const { day = "" } = attempt.dataset;
const standings = `/daily/${day}#standings`;

const game = pageData("game");
const crowd = el("p", { class: "small daily-crowd", role: "status", hidden: true });
const share = el("span");
const toStandings = linkButton(gettext("See the standings"), standings, "primary");
const computers = el("div", { class: "stack tight" });
const suggestions = el("div", { class: "stack tight daily-suggestions" });
const buttons = el("div", { class: "row" }, toStandings, share);
const ending = el("div", { class: "stack daily-result" }, crowd, computers, buttons, suggestions);

const table = mountOnlineTable(byId("table"), game, {
  actions: [{ label: gettext("Standings"), run: () => location.assign(standings) }],
  resignLabel: game.second_look ? gettext("Finish here") : gettext("Finish and post my score"),
  endContent: () => ending,
});

const session = /** @type {import("../sync/online-session.js").OnlineSession} */ (table.session);
let computersTimer = 0;
let triesLeft = TRIES;
// Other results, and staff, can change this one while the panel is open.
const hear = followResult(table, game.id, (summary, message) => {
  const isResult = message.type === "result";
  if (isResult) showResult(summary, message);
  /** @type {import("../daily/leaderboard-table.js").Leaderboard} */
  const board = isResult ? message.leaderboard : message;
  const told = `${tellGuestResult(board)} ${tellCrowd(board)}`.trim();
  redraw(crowd, told);
  crowd.hidden = !told;
  hear(board.me?.place, [board.me === null, board.sealed]);
});

/** @param {any} summary @param {any} result The socket's message. */
function showResult({ status, score, struck, held, kind }, result) {
  const isRanked = !(struck || held || game.second_look);
  redraw(share, isRanked && shareButton({ day, won: status === "won", ...score }));
  if (kind === "program") toStandings.href = `/daily/${day}?players=programs#standings`;
  showSuggestions(suggestions, (level) => raceComputer("sprint", level), result.suggestions);
  clearTimeout(computersTimer);
  if (result.computers.length) showComputers(computers, result.computers, { folded: true });
  // They may finish later than the player, and beating one raises the sprint's level.
  else if (triesLeft-- > 0) computersTimer = setTimeout(() => session.askForResult(), RETRY_MS);
}

const secondsLeft = timerOn(attempt);
const deadlineWatch = setInterval(() => {
  const minutes = Math.max(1, Math.ceil(secondsLeft() / 60));
  if (minutes > WARNING_MINUTES || table.session.snapshot.status !== "playing") return;
  clearInterval(deadlineWatch);
  const text = ngettext(
    "This attempt closes within %(count)s minute, and counts as it stands.",
    "This attempt closes within %(count)s minutes, and counts as it stands.",
    minutes,
  );
  table.say({ text, lasting: true });
}, LOOK_EVERY_MS);
