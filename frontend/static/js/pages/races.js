import { follow } from "../contests/feed.js";
import { byId, listNames, tell } from "../races/parts.js";
import { QuickMatch } from "../races/quick-match.js";
import { api } from "../site/api.js";
import { el, pageData } from "../site/dom.js";
import { leaveFor, once } from "../site/once.js";
import { redraw } from "../site/redraw.js";

/** @typedef {{url: string, title: string, status: string, seats: number, minutes: number, players: string[]}} Room */

const quickMatch = new QuickMatch(document.getElementById("seek"), byId("seek-status"));
const form = /** @type {HTMLFormElement} */ (byId("new-race"));

/** @param {SubmitEvent} event */
async function openRoom(event) {
  event.preventDefault();
  const choice = new FormData(form);
  const [seats, minutes] = ["seats", "minutes"].map((name) => Number(choice.get(name)));
  const race = await api("POST", "/races", { seats, minutes, listed: choice.has("listed") });
  await api("POST", `/races/${race.id}/join`);
  await leaveFor(race.url);
}
form.addEventListener("submit", once(openRoom));

/** @param {Room} room */
function row({ url, title, status, seats, minutes, players }) {
  const isWaiting = status === "waiting";
  const verb = isWaiting && players.length < seats ? "Enter" : "Watch";
  const about = isWaiting ? `${players.length} of ${seats} seats` : listNames(players);
  const link = { class: "button small", href: url, "data-key": url };
  return el(
    "li",
    null,
    el(
      "div",
      null,
      el("b", null, title),
      el("span", { class: "muted" }, `${about} · ${minutes} minutes`),
    ),
    el("a", { ...link, "aria-label": `${verb} ${title}, ${about}` }, verb),
  );
}

/** @param {{waiting: Room[], running: Room[], seeking: number}} lobby */
function show({ waiting, running, seeking }) {
  const list = (/** @type {Room[]} */ rooms) => el("ul", { class: "race-list" }, rooms.map(row));
  const nothing = el("p", { class: "empty" }, "No room is open just now.");
  redraw(
    byId("rooms"),
    waiting.length > 0 ? list(waiting) : nothing,
    running.length > 0 && [el("h3", null, "Under way"), list(running)],
  );
  quickMatch.showSeeking(seeking);
}

show(pageData("lobby"));
follow("/ws/v1/races", { onNews: show, onTrouble: (text) => tell(byId("offline"), text) });
