/** The room before the start: who is here, the invitation, and the host's controls. */

import { untilDealt, wasIntended, welcomeVisitor } from "../contests/intent.js";
import { fromTemplate, linkField, presence } from "../contests/parts.js";
import { LEVELS } from "../results/computers.js";
import { announce, toast } from "../site/announce.js";
import { api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { badge, el, fieldset, redraw } from "../site/dom.js";
import { computerName, formatList } from "../site/format.js";
import { button, leaveFor, once } from "../site/once.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { advice, nameOf, seatOf, seatsTaken, unready } from "./words.js";

/** @import {Race, Standing} from "./types.js" */

/** @param {HTMLElement} page @param {import("./types.js").Context} context @returns {import("./types.js").Screen} */
export function showRoom(page, { race, me }) {
  const heading = el("h2", { id: "seats-title" });
  const seatList = el("ul", { class: "list race-list" });
  const status = el("p", { role: "status" });
  const controls = el("div", { class: "row" });
  const computers = el("div");
  const invitation =
    me || race.rematch_of ? null : el("form", { class: "stack" }, fromTemplate("invitation"));
  if (invitation) welcomeVisitor(invitation, race.id);
  // The way in is above the seats, so that on a phone it stays in view as the room fills.
  const panel = el(
    "section",
    { class: "panel felt stack race-room", "aria-labelledby": "seats-title" },
    [heading, status, invitation, controls, seatList, computers],
  );
  const aside = el("div", { class: "stack" }, invitePanel(race), fromTemplate("terms"));
  page.replaceChildren(el("div", { class: "columns" }, panel, aside));
  if (me && wasIntended(race.id)) once(() => ask("join"))();

  /** @param {Race} now */
  function update(now) {
    announceChanges(race, now, me);
    race = now;
    const { standings, seats, awaited, rematch_of: previous } = race;
    heading.textContent = previous
      ? gettext("The same players, a new deal")
      : seatsTaken(standings.length, seats);
    const absent = awaited.filter((name) => !seatOf(race, name));
    redraw(seatList, standings.map(seatRow), absent.map(awaitedRow));
    redraw(status, advice(race, me));
    redraw(controls, buttons());
    redraw(computers, computerChoice());
    if (invitation) invitation.hidden = standings.length >= seats;
  }

  /** @param {Standing} seat */
  function seatRow(seat) {
    const { player, connected, level } = seat;
    const { host } = race;
    const name = nameOf(seat);
    const verb = pgettext("from a race", "Remove");
    const spoken = gettext("Remove %(name)s", { name });
    const remove = button(player, verb, () => removeSeat(seat), "small", spoken);
    const shown = player === me ? gettext("%(name)s (you)", { name }) : name;
    const label = seat.kind === "program" && el("span", { class: "muted" }, gettext("Program"));
    return el(
      "li",
      { "data-player": player },
      el("div", null, el("b", { class: "ellipsis" }, !level && presence(connected), shown), label),
      seatBadge(seat, host),
      host === me && player !== host && remove,
    );
  }

  function buttons() {
    if (!me) return [];
    const [mine, isHost] = [seatOf(race, me), race.host === me];
    const leave = () => ask("leave").then(() => leaveFor("/races"));
    // A rematch starts by itself, and by hand only without some who have yet to accept.
    const mayStart = isHost && (!race.rematch_of || race.standings.length > 1);
    const look = race.standings.length > 1 ? "primary" : "";
    return [
      mayStart && button("start", gettext("Start the race"), start, look),
      race.rematch_of ? acceptButton(me) : seatButton(mine, isHost),
      (mine || isHost) && button("leave", gettext("Leave"), leave, "quiet"),
    ];
  }

  /** @param {string} me */
  function acceptButton(me) {
    const { awaited, rematch_of: previous } = race;
    const accept = () => api("POST", `/races/${previous}/rematch`);
    return awaited.includes(me) && button("main", gettext("Accept the rematch"), accept, "primary");
  }

  /** @param {Standing | undefined} mine @param {boolean} isHost */
  function seatButton(mine, isHost) {
    const { standings, seats, removed } = race;
    if (removed.includes(me ?? "")) return null;
    if (!mine) {
      const join = () => ask("join");
      return standings.length < seats && button("main", gettext("Take a seat"), join, "primary");
    }
    if (isHost) return null;
    const toggle = () => ask("ready", { ready: !mine.ready });
    return mine.ready
      ? button("main", gettext("I’m not ready"), toggle)
      : button("main", gettext("I’m ready"), toggle, "primary");
  }

  function computerChoice() {
    const { standings, seats, host, awaited } = race;
    const free = LEVELS.filter((level) => !standings.some((seat) => seat.level === level));
    const isFull = standings.length + awaited.length >= seats;
    if (host !== me || isFull || free.length === 0) return null;
    const levels = free.map((level) => {
      const add = () => ask("computers", { level });
      return button(`level-${level}`, String(level), add, "", computerName(level));
    });
    const legend = gettext("Add a computer, from level 1 (gentle) to 5");
    return fieldset(legend, el("div", { class: "row race-levels" }, levels));
  }

  /** @param {Standing} seat */
  async function removeSeat({ player, connected, level }) {
    const question = {
      title: gettext("Remove %(name)s?", { name: player }),
      message: gettext("They can still watch, but cannot take a seat for five minutes."),
      confirm: pgettext("from a race", "Remove"),
      danger: true,
    };
    if (connected && !level && !(await confirmDialog(question))) return;
    await ask("remove", { player });
  }

  async function start() {
    const late = unready(race);
    const question = {
      title: gettext("Start anyway?"),
      message: ngettext("%(names)s is not ready.", "%(names)s are not ready.", late.length, {
        names: formatList(late),
      }),
      confirm: pgettext("a race", "Start"),
      cancel: gettext("Wait"),
    };
    if (late.length > 0 && !(await confirmDialog(question))) return;
    await untilDealt(() => race.status === "waiting" && ask("start"));
  }

  /** @param {string} verb @param {object} [body] */
  function ask(verb, body) {
    return api("POST", `/races/${race.id}/${verb}`, body);
  }

  return { update };
}

/** @param {Standing} seat @param {string} host */
function seatBadge({ player, connected, ready }, host) {
  if (player === host) return badge(pgettext("of a race", "Host"), "gold");
  if (!connected) return badge(pgettext("racer", "Away"));
  if (!ready) return badge(pgettext("racer", "Not ready"));
  return badge(pgettext("racer", "Ready"), "success");
}

/** @param {string} name */
function awaitedRow(name) {
  const player = el("div", null, el("b", null, presence(false), name));
  return el("li", { "data-player": name }, player, badge(pgettext("racer", "Awaited")));
}

/** @param {Race} race */
function invitePanel({ url, rematch_of: previous }) {
  const who = previous
    ? gettext("Anyone with this link can watch.")
    : gettext("Anyone with this link can take a seat, or watch.");
  return el(
    "section",
    { class: "panel stack", "aria-labelledby": "invite-title" },
    el("h2", { id: "invite-title" }, gettext("Invite")),
    el("p", { class: "muted" }, who),
    linkField(url, gettext("This room’s link")),
    fromTemplate("qr-code"),
  );
}

/** @param {Race} before @param {Race} now @param {string | null} me */
function announceChanges(before, now, me) {
  /** @param {Race} race @param {Race} other */
  const onlyIn = (race, other) =>
    race.standings.filter(({ player }) => !seatOf(other, player)).map(nameOf);
  for (const name of onlyIn(now, before)) announce(gettext("%(name)s has joined.", { name }));
  for (const name of onlyIn(before, now)) announce(gettext("%(name)s has left.", { name }));
  if (before.host === now.host) return;
  if (now.host === me) toast(gettext("You are now the host."));
  else toast(gettext("%(name)s is now the host.", { name: now.host }));
}
