import { timerOn } from "../daily/countdown.js";
import { shareButton } from "../daily/result.js";
import { api } from "../site/api.js";
import { el, pageData } from "../site/dom.js";
import { formatClock, formatNumber, ordinal, plural } from "../site/format.js";
import { mountOnlineTable } from "../sync/online-table.js";

const WARNING_MINUTES = 15;
const LOOK_EVERY_MS = 5000;

const attempt = /** @type {HTMLElement} */ (document.getElementById("attempt"));
const host = /** @type {HTMLElement} */ (document.getElementById("table"));
const { day } = attempt.dataset;
const standings = `/daily/${day}#standings`;

const table = mountOnlineTable(host, pageData("game"), {
  actions: [{ label: "Standings", run: () => location.assign(standings) }],
  endContent,
});

function endContent() {
  const note = el("p", { role: "status" }, "Your score is posted.");
  const links = el(
    "div",
    { class: "row" },
    el("a", { class: "button primary", href: standings }, "See the standings"),
  );
  api("GET", `/daily/days/${day}`).then(
    ({ attempt: result }) => {
      note.textContent = verdictOn(result);
      if (!result.struck) links.append(shareButton(result));
    },
    // The link to the standings serves without these.
    () => {},
  );
  return el("div", { class: "daily-result" }, note, links);
}

/** @param {import("../daily/types.js").Result} result */
function verdictOn({ rank, players, cards_home, moves, seconds }) {
  if (rank === null) return "This result is not in the tables.";
  const place = `Posted: you are ${ordinal(rank)} of ${formatNumber(players)}.`;
  const counted = `${plural(moves, "move")} and ${formatClock(seconds)}`;
  return cards_home ? `${place} Your last card went home after ${counted}.` : place;
}

const secondsLeft = timerOn(attempt);
const deadlineWatch = setInterval(() => {
  const minutes = Math.max(1, Math.ceil(secondsLeft() / 60));
  if (minutes > WARNING_MINUTES || table.session.snapshot.status !== "playing") return;
  clearInterval(deadlineWatch);
  const text = `This attempt closes within ${plural(minutes, "minute")}, and counts as it stands.`;
  table.say({ text, lasting: true });
}, LOOK_EVERY_MS);
