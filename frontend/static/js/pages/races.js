/** The lobby: a computer, a quick match, a room of one's own, and the listed rooms. */

import { follow } from "../contests/feed.js";
import { byId, tell } from "../contests/parts.js";
import { lastChoice } from "../races/choice.js";
import { formatIn } from "../races/parts.js";
import { QuickMatch } from "../races/quick-match.js";
import { roomList } from "../races/room-list.js";
import { raceComputer } from "../races/starting.js";
import { api } from "../site/api.js";
import { el, pageData } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { leaveFor, once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { gettext } from "../words/i18n.js";

/** @typedef {import("../races/types.js").ListedRoom} ListedRoom */

const [computerForm, roomForm] = /** @type {HTMLFormElement[]} */ (
  ["race-computer", "new-race"].map(byId)
);
const chosenLevel = () => Number(new FormData(computerForm).get("level"));

function restoreChoice() {
  const { format, level, promoted } = lastChoice();
  const chosen = `[name=format][value=${format}], [name=level][value="${level}"]`;
  for (const input of document.querySelectorAll(chosen)) {
    if (input instanceof HTMLInputElement) input.checked = true;
  }
  const advice = gettext("You beat level %(beaten)s. Try level %(level)s.", {
    beaten: level - 1,
    level,
  });
  tell(byId("next-level"), promoted ? advice : "");
}

/** @param {HTMLFormElement} form @param {() => Promise<unknown>} enter */
function onSubmit(form, enter) {
  const submit = once(async (event) => {
    event.preventDefault();
    // The page's one nickname is beside the computer. Unless it was typed, any other form asks.
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("nickname"));
    await ensurePlayer(field?.value === field?.defaultValue ? form : document);
    await quickMatch.stop();
    await enter();
  });
  form.addEventListener("submit", submit);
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
const quickMatch = new QuickMatch(chosenLevel);
onSubmit(computerForm, () => raceComputer(formatIn(computerForm), chosenLevel()));
onSubmit(roomForm, openRoom);
document.getElementById("my-rooms")?.append(roomList(pageData("mine"), true));
show(pageData("lobby"));
follow("/ws/v1/races", { onNews: show, onTrouble: (text) => tell(byId("offline"), text) });
