/** The lobby's lists of rooms. */

import { computerName } from "../results/computers.js";
import { el } from "../site/dom.js";
import { formatList } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { raceFacts, raceTitle } from "./names.js";

/** @typedef {import("./types.js").ListedRoom} ListedRoom */

/** @param {ListedRoom[]} rooms @param {boolean} areMine */
export function roomList(rooms, areMine = false) {
  return el(
    "ul",
    { class: "race-list" },
    rooms.map((room) => row(room, areMine)),
  );
}

/** @param {ListedRoom} room @param {boolean} isMine */
function row(room, isMine) {
  const { url, status, seats, players, computers } = room;
  const names = [...players, ...computers.map(computerName)];
  const [title, isWaiting] = [raceTitle(room), status === "waiting"];
  const who = isWaiting
    ? ngettext(
        "%(count)s of %(seats)s seats taken",
        "%(count)s of %(seats)s seats taken",
        names.length,
        { seats },
      )
    : formatList(names);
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
