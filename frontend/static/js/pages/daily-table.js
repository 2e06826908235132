import { followResult } from "../contests/follow-result.js";
import { showCountdown, timerOn } from "../daily/countdown.js";
import { resultParts } from "../daily/result.js";
import { badge, byId, el, pageData, redraw } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { gettext, ngettext } from "../words/i18n.js";

const WARNING_MINUTES = 15;
const LOOK_EVERY_MS = 5000;

const attempt = byId("attempt");
const { day, closes: closes_at } = attempt.dataset;
const game = pageData("game");

showCountdown({ reloads: false });
const result = el("div", { class: "stack" });
const earned = el("p", { class: "row" });
const endBody = el("div", { class: "stack daily-result" }, result, earned, [...attempt.children]);

const table = mountOnlineTable(byId("table"), game, {
  actions: [{ label: gettext("Standings"), run: () => location.assign(`/daily/${day}#standings`) }],
  resignLabel: game.second_look ? gettext("Finish here") : gettext("Finish and post my score"),
  endBody,
});

let own = { streak: 0, can_make_up: false };
// Other results, and staff, can change this one while the panel is open.
const hear = followResult(table, game.id, (summary, message) => {
  if (message.type === "result") {
    own = { streak: message.make_up ? 0 : message.streak.current, can_make_up: !!message.make_up };
    const badges = /** @type {string[]} */ (message.suggestions.earned_today);
    redraw(earned, ...badges.map((name) => badge(name, "gold")));
  }
  /** @type {import("../daily/leaderboard-table.js").Leaderboard} */
  const { me, would_place, sealed } = message.leaderboard ?? message;
  const placed = { place: me?.place, would_place, clubs: message.clubs };
  const facts = { day, closes_at, game: game.id, sealed, ...own };
  redraw(result, resultParts({ ...summary, ...summary.score, ...placed, ...facts }));
  hear(me?.place, [me === null, sealed]);
});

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
