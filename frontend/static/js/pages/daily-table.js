import { followResult } from "../contests/follow-result.js";
import { showComputers } from "../daily/computers.js";
import { timerOn } from "../daily/countdown.js";
import { tellCrowd } from "../daily/crowd.js";
import { followTable } from "../daily/follow.js";
import { tellGuestResult } from "../daily/guest-result.js";
import { shareButton } from "../daily/result.js";
import { showSuggestions } from "../daily/suggestions.js";
import { raceComputer } from "../races/starting.js";
import { el, pageData } from "../site/dom.js";
import { redraw } from "../site/redraw.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { gettext, ngettext } from "../words/i18n.js";

const WARNING_MINUTES = 15;
const LOOK_EVERY_MS = 5000;

const attempt = /** @type {HTMLElement} */ (document.getElementById("attempt"));
const host = /** @type {HTMLElement} */ (document.getElementById("table"));
const { day = "" } = attempt.dataset;
const standings = `/daily/${day}#standings`;

const game = pageData("game");
const link = el("p", { class: "help", role: "status" });
const crowd = el("p", { class: "daily-crowd", role: "status", hidden: true });
const share = el("span");
const toStandings = el(
  "a",
  { class: "button primary", href: standings },
  gettext("See the standings"),
);
const computers = el("div", { class: "daily-computers" });
const suggestions = el("div", { class: "daily-suggestions" });
const ending = el(
  "div",
  { class: "daily-result" },
  crowd,
  computers,
  el("div", { class: "row" }, toStandings, share),
  suggestions,
  link,
);

const table = mountOnlineTable(host, game, {
  actions: [{ label: gettext("Standings"), run: () => location.assign(standings) }],
  resignLabel: game.second_look ? gettext("Finish here") : gettext("Finish and post my score"),
  endContent: () => ending,
});

let isFollowing = false;
let knownRuling = "";
const hear = followResult(table, game.id, ({ status, score, struck, held, kind }) => {
  const isRanked = !(struck || held || game.second_look);
  redraw(share, isRanked && shareButton({ day, won: status === "won", ...score }));
  const ruling = JSON.stringify({ struck, held });
  if (ruling !== knownRuling) showWhatFollows();
  knownRuling = ruling;
  if (!isFollowing) followMyRow(kind === "program" ? "programs" : "people");
  isFollowing = true;
});

/** The computers may finish later than the player, and beating one raises the sprint's level. */
async function showWhatFollows() {
  const suggest = () => showSuggestions(suggestions, (level) => raceComputer("sprint", level));
  const [, wereLate] = await Promise.all([
    suggest(),
    showComputers(computers, day, { folded: true }),
  ]);
  if (wereLate) await suggest();
}

/**
 * Other results, and staff, can change this one while the panel is open.
 * @param {"people" | "programs"} players
 */
function followMyRow(players) {
  if (players === "programs") toStandings.href = `/daily/${day}?players=programs#standings`;
  /** @param {import("../daily/types.js").Leaderboard} board */
  function onChange(board) {
    const told = `${tellGuestResult(board)} ${tellCrowd(board)}`.trim();
    redraw(crowd, told);
    crowd.hidden = !told;
    hear(board.me?.place, [board.me === null, board.sealed]);
  }
  const onTrouble = (/** @type {string} */ trouble) => redraw(link, trouble);
  followTable({ period: day, players, offset: 0 }, { limit: 0, onChange, onTrouble });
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
