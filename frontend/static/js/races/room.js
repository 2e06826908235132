/** The room before the start: who is here, the invitation, and the host's controls. */

import { wasIntended } from "../contests/intent.js";
import { button, fromTemplate, linkField, presence } from "../contests/parts.js";
import { untilDealt } from "../contests/until-dealt.js";
import { welcomeVisitor } from "../contests/way-in.js";
import { computerName, LEVELS } from "../results/computers.js";
import { announce, toast } from "../site/announce.js";
import { api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { formatList } from "../site/format.js";
import { leaveFor, once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";
import { nameOf } from "./names.js";
import { seatOf } from "./parts.js";
import { advice, unready } from "./room-advice.js";

/**
 * @typedef {import("./types.js").Race} Race
 * @typedef {import("./types.js").Standing} Standing
 */

export class Room {
  #heading = el("h2", { id: "seats-title" });
  #seats = el("ul", { class: "race-list" });
  #advice = el("p", { role: "status" });
  #controls = el("div", { class: "row" });
  #computers = el("div");
  #race;
  #me;
  #invitation;

  /** @param {HTMLElement} host @param {import("./types.js").Context} context */
  constructor(host, { race, me }) {
    this.#race = race;
    this.#me = me;
    const form = el("form", { class: "stack" }, fromTemplate("invitation"));
    this.#invitation = me || race.rematch_of ? null : welcomeVisitor(form, race.id);
    // Above the seats, so that on a phone the way in stays in view as the room fills.
    const seats = el(
      "section",
      { class: "panel felt stack race-room", "aria-labelledby": "seats-title" },
      [this.#heading, this.#advice, this.#invitation, this.#controls],
      [this.#seats, this.#computers],
    );
    const aside = el("div", { class: "stack" }, invitePanel(race), fromTemplate("terms"));
    host.replaceChildren(el("div", { class: "race-columns" }, seats, aside));
    this.update(race);
    if (me && wasIntended(race.id)) once(() => this.#ask("join"))();
  }

  /** @param {Race} race */
  update(race) {
    announceChanges(this.#race, race, this.#me);
    this.#race = race;
    const taken = race.standings.length;
    this.#heading.textContent = race.rematch_of
      ? gettext("The same players, a new deal")
      : ngettext(
          "%(count)s of %(seats)s seats taken",
          "%(count)s of %(seats)s seats taken",
          taken,
          { seats: race.seats },
        );
    const absent = race.awaited.filter((name) => !seatOf(race, name));
    redraw(
      this.#seats,
      race.standings.map((seat) => this.#seatRow(seat)),
      absent.map(awaitedRow),
    );
    redraw(this.#advice, advice(race, this.#me));
    redraw(this.#controls, this.#buttons());
    redraw(this.#computers, this.#computerChoice());
    if (this.#invitation) this.#invitation.hidden = taken >= race.seats;
  }

  /** @param {Standing} seat */
  #seatRow(seat) {
    const { player, connected, level } = seat;
    const { host } = this.#race;
    const name = nameOf(seat);
    const remove = button(
      player,
      pgettext("from a race", "Remove"),
      () => this.#remove(seat),
      "small",
    );
    remove.ariaLabel = gettext("Remove %(name)s", { name });
    const shown = player === this.#me ? gettext("%(name)s (you)", { name }) : name;
    const label = seat.kind === "program" && el("span", { class: "muted" }, gettext("Program"));
    return el(
      "li",
      { "data-player": player },
      el("div", null, el("b", null, !level && presence(connected), shown), label),
      seatBadge(seat, host),
      host === this.#me && player !== host && remove,
    );
  }

  #buttons() {
    const [race, me] = [this.#race, this.#me];
    if (!me) return [];
    const [mine, isHost] = [seatOf(race, me), race.host === me];
    const leave = () => this.#ask("leave").then(() => leaveFor("/races"));
    // A rematch starts by itself, and by hand only without some who have yet to accept.
    const mayStart = isHost && (!race.rematch_of || race.standings.length > 1);
    return [
      mayStart && button("start", gettext("Start the race"), () => this.#start(), "primary"),
      race.rematch_of ? this.#acceptButton(me) : this.#seatButton(mine, isHost),
      (mine || isHost) && button("leave", gettext("Leave"), leave, "quiet"),
    ];
  }

  /** @param {string} me */
  #acceptButton(me) {
    const { awaited, rematch_of: previous } = this.#race;
    const accept = () => api("POST", `/races/${previous}/rematch`);
    return awaited.includes(me) && button("main", gettext("Accept the rematch"), accept, "primary");
  }

  /** @param {Standing | undefined} mine @param {boolean} isHost */
  #seatButton(mine, isHost) {
    const { standings, seats, removed } = this.#race;
    if (removed.includes(this.#me ?? "")) return null;
    if (!mine) {
      const join = () => this.#ask("join");
      return standings.length < seats && button("main", gettext("Take a seat"), join, "primary");
    }
    if (isHost) return null;
    const toggle = () => this.#ask("ready", { ready: !mine.ready });
    return mine.ready
      ? button("main", gettext("I’m not ready"), toggle)
      : button("main", gettext("I’m ready"), toggle, "primary");
  }

  #computerChoice() {
    const { standings, seats, host, awaited } = this.#race;
    const free = LEVELS.filter((level) => !standings.some((seat) => seat.level === level));
    const isFull = standings.length + awaited.length >= seats;
    if (host !== this.#me || isFull || free.length === 0) return null;
    const buttons = free.map((level) => {
      const add = button(`level-${level}`, String(level), () => this.#ask("computers", { level }));
      add.ariaLabel = computerName(level);
      return add;
    });
    const legend = el("legend", null, gettext("Add a computer, from level 1 (gentle) to 5"));
    return el("fieldset", null, legend, el("div", { class: "row race-levels" }, buttons));
  }

  /** @param {Standing} seat */
  async #remove({ player, connected, level }) {
    const question = {
      title: gettext("Remove %(name)s?", { name: player }),
      message: gettext("They can still watch, but cannot take a seat for five minutes."),
      confirm: pgettext("from a race", "Remove"),
      danger: true,
    };
    if (connected && !level && !(await confirmDialog(question))) return;
    await this.#ask("remove", { player });
  }

  async #start() {
    const late = unready(this.#race);
    const question = {
      title: gettext("Start anyway?"),
      message: ngettext("%(names)s is not ready.", "%(names)s are not ready.", late.length, {
        names: formatList(late),
      }),
      confirm: pgettext("a race", "Start"),
      cancel: gettext("Wait"),
    };
    if (late.length > 0 && !(await confirmDialog(question))) return;
    await untilDealt(() => this.#race.status === "waiting" && this.#ask("start"));
  }

  /** @param {string} verb @param {object} [body] */
  #ask(verb, body) {
    return api("POST", `/races/${this.#race.id}/${verb}`, body);
  }
}

/** @param {Standing} seat @param {string} host */
function seatBadge({ player, connected, ready }, host) {
  if (player === host) return el("span", { class: "badge gold" }, pgettext("of a race", "Host"));
  if (!connected) return el("span", { class: "badge" }, pgettext("racer", "Away"));
  return ready
    ? el("span", { class: "badge success" }, pgettext("racer", "Ready"))
    : el("span", { class: "badge" }, pgettext("racer", "Not ready"));
}

/** @param {string} name */
function awaitedRow(name) {
  const badge = el("span", { class: "badge" }, pgettext("racer", "Awaited"));
  return el(
    "li",
    { "data-player": name },
    el("div", null, el("b", null, presence(false), name)),
    badge,
  );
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
  for (const seat of now.standings) {
    if (!seatOf(before, seat.player))
      announce(gettext("%(name)s has joined.", { name: nameOf(seat) }));
  }
  for (const seat of before.standings) {
    if (!seatOf(now, seat.player)) announce(gettext("%(name)s has left.", { name: nameOf(seat) }));
  }
  if (before.host === now.host) return;
  toast(
    now.host === me
      ? gettext("You are now the host.")
      : gettext("%(name)s is now the host.", { name: now.host }),
  );
}
