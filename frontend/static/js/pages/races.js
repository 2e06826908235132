/** The lobby: a computer, a quick match, a room of one's own, and the listed rooms. */

import { follow } from "../contests/feed.js";
import { tell } from "../contests/parts.js";
import { offerQuickMatch } from "../races/quick-match.js";
import { formatIn, lastChoice, raceComputer } from "../races/starting.js";
import { raceFacts, raceTitle, seatsTaken } from "../races/words.js";
import { api } from "../site/api.js";
import { byId, el, pageData, redraw } from "../site/dom.js";
import { computerName, formatList } from "../site/format.js";
import { ensurePlayer } from "../site/guest-name.js";
import { leaveFor, onSubmit } from "../site/once.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {ListedRoom} from "../races/types.js" */

/** @param {ListedRoom[]} rooms @param {boolean} areMine */
function roomList(rooms, areMine = false) {
  return el("ul", { class: "list race-list" }, ...rooms.map((room) => roomRow(room, areMine)));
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
    class: isMine && !isWaiting ? "button small primary" : "button small",
    href: url,
    "data-key": url,
    "aria-label": [verb, title, who].join(" · "),
  };
  const about = el("span", { class: "muted" }, [who, ...raceFacts(room)].join(" · "));
  return el("li", null, el("div", null, el("b", null, title), about), el("a", link, verb));
}

const [computerForm, roomForm] = /** @type {HTMLFormElement[]} */ (
  ["race-computer", "new-race"].map(byId)
);
const chosenLevel = () => Number(computerForm.level.value);

function restoreChoice() {
  const { format, level, promoted } = lastChoice();
  for (const form of document.forms) if (form.format) form.format.value = format;
  computerForm.level.value = level;
  const advice = gettext("You beat level %(beaten)s. Try level %(level)s.", {
    beaten: level - 1,
    level,
  });
  tell(byId("next-level"), promoted ? advice : "");
}

/** @param {HTMLFormElement} form @param {() => Promise<unknown>} enter */
function enterBy(form, enter) {
  onSubmit(form, async () => {
    // The page's one nickname is beside the computer. Unless it was typed, any other form asks.
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("nickname"));
    await ensurePlayer(field?.value === field?.defaultValue ? form : document);
    await quickMatch.stop();
    await enter();
  });
}

async function openRoom() {
  const choice = new FormData(roomForm);
  const race = await api("POST", "/races", {
    format: formatIn(roomForm),
    grade: choice.get("grade"),
    minutes: Number(choice.get("minutes")),
    seats: Number(choice.get("seats")),
    listed: choice.has("listed"),
  });
  await api("POST", `/races/${race.id}/join`);
  await leaveFor(race.url);
}

/** @param {{waiting: ListedRoom[], running: ListedRoom[], seeking_by_format: {sprint: number, full: number}}} lobby */
function show({ waiting, running, seeking_by_format: seeking }) {
  const nothing = el("p", { class: "muted" }, gettext("No room is open just now."));
  redraw(
    byId("rooms"),
    waiting.length > 0 ? roomList(waiting) : nothing,
    running.length > 0 && [el("h3", null, gettext("Under way")), roomList(running)],
  );
  quickMatch.showSeeking(seeking);
}

restoreChoice();
const quickMatch = offerQuickMatch(chosenLevel);
enterBy(computerForm, () => raceComputer(formatIn(computerForm), chosenLevel()));
enterBy(roomForm, openRoom);
document.getElementById("my-rooms")?.append(roomList(pageData("mine"), true));
show(pageData("lobby"));
follow("/ws/v1/races", { onNews: show, onTrouble: (text) => tell(byId("offline"), text) });
