/** One address for a race's whole life: the room, then a table or the stands, then the results. */

import { ServerClock } from "../contests/clock.js";
import { showTrouble } from "../contests/contest-table.js";
import { follow } from "../contests/feed.js";
import { sitDown } from "../races/race-table.js";
import { showResults } from "../races/results.js";
import { showRoom } from "../races/room.js";
import { spectate } from "../races/stands.js";
import { raceSubtitle, raceTitle, seatOf } from "../races/words.js";
import { byId, el, linkButton, pageData } from "../site/dom.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext } from "../words/i18n.js";

const PHASES = ["waiting", "countdown", "running", "finished"];

const { race, me, now } = pageData("race-data");
/** @type {import("../races/types.js").Context} */
const context = { race, me, clock: new ServerClock(now) };
const body = byId("race-body");

/** @type {Record<string, () => import("../races/types.js").Screen>} */
const SCREENS = {
  room: () => showRoom(body, context),
  table: () => sitDown(context, () => open("results")),
  stands: () => spectate(body, context),
  results: () => showResults(body, context),
};
let name = screenDue("");
let screen = SCREENS[name]();
draw();

function draw() {
  byId("race-title").textContent = raceTitle(context.race);
  byId("race-subtitle").textContent = raceSubtitle(context.race);
  keepAwake("race", context.race.status !== "finished");
  screen.update(context.race);
}

/** A racer stays at the table until they choose to leave it. @param {string} current */
function screenDue(current) {
  const { status } = context.race;
  if (status === "waiting") return "room";
  if (status === "finished") return current === "table" ? "table" : "results";
  return seatOf(context.race, me) ? "table" : "stands";
}

/** @param {string} next */
function open(next) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  screen.destroy?.();
  name = next;
  screen = SCREENS[name]();
  draw();
  byId("race-title").focus();
}

follow(`/ws/v1/races/${race.id}`, {
  clock: context.clock,
  /** @param {import("../races/types.js").Race} news */
  onNews(news) {
    // The first message can be a moment older than the page.
    if (PHASES.indexOf(news.status) < PHASES.indexOf(context.race.status)) return;
    // A guest who keeps their account in another tab may change their name.
    const myGame = seatOf(context.race, me)?.game;
    if (news.standings.some(({ game, player }) => game === myGame && player !== me)) {
      return location.reload();
    }
    context.race = news;
    const due = screenDue(name);
    if (due === name) draw();
    else open(due);
  },
  onTrouble: (text) => showTrouble(text, screen.table ?? null),
  isUrgent: () => name === "table" && context.race.status !== "finished",
  onGone() {
    keepAwake("race", false);
    const text = el("p", { role: "status" }, gettext("This room has closed."));
    body.replaceChildren(
      el("div", { class: "panel empty" }, text, linkButton(gettext("All races"), "/races")),
    );
  },
});
