/** A tournament as it stands, kept up to date from its feed. */

import { ServerClock } from "../contests/clock.js";
import { follow } from "../contests/feed.js";
import { api } from "../site/api.js";

/** @typedef {import("./types.js").Tournament} Tournament */

/** @type {import("./types.js").Me} */
const VISITOR = { joined: false, removed: false, organiser: false, game: null, standing: null };

export class Live {
  #runsClub;

  /** @param {any} data What games/tournaments/pages.py wrote into the page. */
  constructor({ tournament, round, viewer, now, runs_club: runsClub }) {
    /** @type {Tournament} */
    this.tournament = tournament;
    /** The latest one. @type {import("./types.js").Round | null} */
    this.round = round;
    /** @type {import("./types.js").Me} */
    this.me = { ...VISITOR, ...tournament.me, result: round?.mine };
    /** @type {string | null} */
    this.viewer = viewer;
    this.clock = new ServerClock(now);
    this.#runsClub = runsClub;
  }

  /** @returns {boolean} */
  get organises() {
    return this.me.organiser || this.#runsClub;
  }

  /**
   * @param {() => void} onChange
   * @param {(trouble: string) => void} onTrouble
   */
  follow(onChange, onTrouble) {
    follow(`/ws/v1/standings/tournament/${this.tournament.id}`, {
      clock: this.clock,
      onTrouble,
      onNews: (news) => {
        if (news.type === "tournament") this.tournament = news;
        if (news.type === "round") this.round = news;
        if (news.type === "me") this.me = news;
        // A guest who keeps their account in another tab may change their name.
        this.viewer = this.me.standing?.player ?? this.viewer;
        onChange();
      },
    });
  }

  /** The feed brings what comes of it. @param {string} verb @param {object} [body] */
  ask(verb, body) {
    return api("POST", `/tournaments/${this.tournament.id}/${verb}`, body);
  }
}
