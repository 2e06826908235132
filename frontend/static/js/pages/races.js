/** The lobby: one form that starts any kind of race, and the listed rooms. */

import { follow } from "../contests/feed.js";
import { tell } from "../contests/parts.js";
import { offerQuickMatch } from "../races/quick-match.js";
import { lastChoice, raceComputer } from "../races/starting.js";
import { raceFacts, raceTitle, seatsTaken } from "../races/words.js";
import { signInAddress } from "../site/announce.js";
import { api } from "../site/api.js";
import { byId, el, pageData, redraw } from "../site/dom.js";
import { computerName, formatList } from "../site/format.js";
import { ensurePlayer } from "../site/guest-name.js";
import { leaveFor, onSubmit } from "../site/once.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {ListedRoom} from "../races/types.js" */

const form = /** @type {HTMLFormElement} */ (byId("new-race"));
/** @type {ListedRoom[]} */
const mine = pageData("mine");

/** Gives nothing if there is no room. @param {string} title @param {ListedRoom[]} rooms */
function roomList(title, rooms) {
  if (rooms.length === 0) return null;
  const rows = rooms.map((room) => roomRow(room, rooms === mine));
  const list = el("ul", { class: "list race-list" }, rows);
  return el("section", { class: "panel", "aria-label": title }, el("h2", null, title), list);
}

/** @param {ListedRoom} room @param {boolean} isMine */
function roomRow(room, isMine) {
  const { url, status, seats, players, computers } = room;
  const names = [...players, ...computers.map(computerName)];
  const [title, isWaiting] = [raceTitle(room), status === "waiting"];
  const who = isWaiting ? seatsTaken(names.length, seats) : formatList(names);
  const hasSeat = isWaiting && names.length < seats;
  const verb = isMine
    ? pgettext("to a race", "Return")
    : hasSeat
      ? pgettext("a room", "Enter")
      : gettext("Watch");
  const link = {
    class: "button small",
    href: url,
    "data-key": url,
    "aria-label": [verb, title, who].join(" · "),
  };
  const about = el("span", { class: "muted" }, [who, ...raceFacts(room)].join(" · "));
  return el("li", null, el("div", null, el("b", null, title), about), el("a", link, verb));
}

function restoreChoice() {
  const { format, level, promoted } = lastChoice();
  form.format.value = format;
  form.level.value = level;
  const advice = gettext("You beat level %(beaten)s. Try level %(level)s.", {
    beaten: level - 1,
    level,
  });
  tell(byId("next-level"), promoted ? advice : "");
}

async function start() {
  const against = form.against.value;
  if (against === "anyone") {
    if (!byId("start").hasAttribute("data-needs-account")) return quickMatch.toggle();
    return leaveFor(signInAddress().replace("/login/", "/signup/"));
  }
  await ensurePlayer(form);
  await quickMatch.stop();
  if (against === "friends") return openRoom();
  return raceComputer(form.format.value, Number(form.level.value));
}

async function openRoom() {
  const race = await api("POST", "/races", {
    format: form.format.value,
    grade: form.grade.value,
    minutes: Number(form.minutes.value),
    seats: Number(form.seats.value),
    listed: form.listed.checked,
  });
  await api("POST", `/races/${race.id}/join`);
  await leaveFor(race.url);
}

/** @param {{waiting: ListedRoom[], running: ListedRoom[], seeking_by_format: {sprint: number, full: number}}} lobby */
function show({ waiting, running, seeking_by_format: seeking }) {
  /** @param {ListedRoom} room */
  const isOthers = (room) => !mine.some(({ url }) => url === room.url);
  redraw(
    byId("rooms"),
    roomList(gettext("Open rooms"), waiting.filter(isOthers)),
    roomList(gettext("Under way"), running.filter(isOthers)),
  );
  quickMatch.showSeeking(seeking);
}

restoreChoice();
const quickMatch = offerQuickMatch(form);
onSubmit(form, start);
// The second half of a double click would call a search off.
byId("start").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
for (const choice of form.against) {
  choice.addEventListener("change", () => {
    // The address holds the choice, so that it outlasts a reload or signing up.
    history.replaceState(null, "", `?against=${choice.value}`);
    quickMatch.stop();
  });
}
redraw(byId("my-rooms"), roomList(gettext("Your races"), mine));
show(pageData("lobby"));
follow("/ws/v1/races", { onNews: show, onTrouble: (text) => tell(byId("offline"), text) });
