/** The room before the start: who is here, the invitation, and the host's controls. */

import { announce, toast } from "../site/announce.js";
import { ApiError, api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { plural } from "../site/format.js";
import { leaveFor, once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { Invitation } from "./invitation.js";
import { button, byId, linkField, listNames, presence, seatOf } from "./parts.js";

/** @typedef {import("./types.js").Race} Race */

const START_ATTEMPTS = 15;

export class Room {
  #heading = el("h2", { id: "seats-title" });
  #seats = el("ul", { class: "race-list" });
  #advice = el("p", { role: "status" });
  #controls = el("div", { class: "row" });
  #race;
  #me;
  /** @type {Invitation} */
  #invitation;

  /** @param {HTMLElement} host @param {import("./types.js").Context} context */
  constructor(host, { race, me }) {
    this.#race = race;
    this.#me = me;
    this.#invitation = new Invitation(race);
    const seats = el(
      "section",
      { class: "panel felt stack", "aria-labelledby": "seats-title" },
      [this.#heading, this.#seats],
      [this.#advice, this.#controls],
    );
    const terms = /** @type {HTMLTemplateElement} */ (byId("terms")).content.cloneNode(true);
    const aside = el("div", { class: "stack" }, invitePanel(race), terms);
    host.replaceChildren(el("div", { class: "race-columns" }, seats, aside));
    this.update(race);
    if (me && this.#invitation.wasAccepted()) once(() => this.#ask("join"))();
  }

  /** @param {Race} race */
  update(race) {
    announceChanges(this.#race, race, this.#me);
    this.#race = race;
    this.#heading.textContent = `${race.standings.length} of ${plural(race.seats, "seat")} taken`;
    redraw(
      this.#seats,
      race.standings.map((seat) => this.#seatRow(seat)),
    );
    redraw(this.#advice, advice(race, this.#me));
    redraw(this.#controls, this.#buttons());
  }

  /** @param {import("./types.js").Standing} seat */
  #seatRow({ player, connected, ready }) {
    const { host } = this.#race;
    const canFree = host === this.#me && player !== host && !connected;
    const free = button(player, "Remove", () => this.#ask("remove", { player }), "small");
    free.ariaLabel = `Remove ${player}`;
    const name = [presence(connected), player, player === this.#me && " (you)"];
    const readiness = ready ? "Ready" : "Not ready";
    const state = player === host ? "Host" : connected ? readiness : "Away";
    const tone = player === host ? "gold" : ready && connected ? "success" : "";
    return el(
      "li",
      { "data-player": player },
      el("div", null, el("b", null, name)),
      canFree && free,
      el("span", { class: `badge ${tone}` }, state),
    );
  }

  #buttons() {
    const race = this.#race;
    const [mine, isHost] = [seatOf(race, this.#me), race.host === this.#me];
    const hasRoom = race.standings.length < race.seats;
    if (!this.#me) return hasRoom ? this.#invitation.links() : [];
    const toggle = () => this.#ask("ready", { ready: !mine?.ready });
    const leave = () => this.#ask("leave").then(() => leaveFor("/races"));
    return [
      isHost && button("start", "Start the race", () => this.#start(), "primary"),
      !mine && hasRoom && button("main", "Take a seat", () => this.#ask("join"), "primary"),
      mine && !isHost && !mine.ready && button("main", "I’m ready", toggle, "primary"),
      mine && !isHost && mine.ready && button("main", "I’m not ready", toggle),
      (mine || isHost) && button("leave", "Leave", leave, "quiet"),
    ];
  }

  async #start() {
    const late = unready(this.#race);
    const question = {
      title: "Start anyway?",
      message: `${listNames(late)} ${late.length > 1 ? "are" : "is"} not ready.`,
      confirm: "Start",
      cancel: "Wait",
    };
    if (late.length > 0 && !(await confirmDialog(question))) return;
    for (let attempt = 1; this.#race.status === "waiting"; attempt += 1) {
      try {
        return await this.#ask("start");
      } catch (error) {
        const wait = error instanceof ApiError && error.status === 503 && error.retryAfter;
        if (!wait || attempt === START_ATTEMPTS) throw error;
        toast("Getting a winnable deal ready. The race will start by itself.");
        await new Promise((resume) => setTimeout(resume, 1000 * wait));
      }
    }
  }

  /** @param {string} verb @param {object} [body] */
  #ask(verb, body) {
    return api("POST", `/races/${this.#race.id}/${verb}`, body);
  }
}

/** @param {Race} race */
function invitePanel({ url }) {
  return el(
    "section",
    { class: "panel", "aria-labelledby": "invite-title" },
    el("h2", { id: "invite-title" }, "Invite"),
    el("p", { class: "muted" }, "Anyone with this link can take a seat, or watch."),
    linkField(url, "This room’s link"),
  );
}

/** @param {Race} race */
function unready({ standings, host }) {
  const late = standings.filter((seat) => seat.player !== host && !(seat.ready && seat.connected));
  return late.map(({ player }) => player);
}

/** @param {Race} race @param {string | null} me */
function advice(race, me) {
  const [count, late] = [race.standings.length, unready(race)];
  if (race.host === me) {
    if (count < 2) return "A race needs two. Send a friend the link.";
    return late.length > 0 ? `Waiting for ${listNames(late)}.` : "Everyone is ready.";
  }
  if (seatOf(race, me)) return `${race.host} will start the race.`;
  if (count === race.seats) return "Every seat is taken. Stay here to watch.";
  return "There is a seat for you, or stay here to watch.";
}

/** @param {Race} before @param {Race} now @param {string | null} me */
function announceChanges(before, now, me) {
  for (const { player } of now.standings) {
    if (!seatOf(before, player)) announce(`${player} has joined.`);
  }
  for (const { player } of before.standings) {
    if (!seatOf(now, player)) announce(`${player} has left.`);
  }
  if (before.host === now.host) return;
  toast(now.host === me ? "You are now the host." : `${now.host} is now the host.`);
}
