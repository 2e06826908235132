/** A tournament as it stands, kept up to date from its feed. */

import { ServerClock } from "../contests/clock.js";
import { follow } from "../contests/feed.js";
import { api } from "../site/api.js";
import { isUnderWay } from "./status.js";

/** @typedef {import("./types.js").Tournament} Tournament */

/** @type {import("./types.js").Me} */
const VISITOR = { joined: false, removed: false, organiser: false, game: null, standing: null };

export class Live {
  #runsClub;
  /** The round whose deal this browser has seen under another name. @type {number | null} */
  #secondLookIn;

  /** @param {any} data What games/tournaments/pages.py wrote into the page. */
  constructor({ tournament, round, viewer, now, runs_club: runsClub, second_look_in: seen }) {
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
    this.#secondLookIn = seen;
  }

  /** Whether playing the round here would be a second look, which the viewer has yet to accept. */
  get warnsOfSecondLook() {
    return this.#secondLookIn === this.tournament.round && isUnderWay(this.tournament);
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
  async ask(verb, body) {
    const answer = await api("POST", `/tournaments/${this.tournament.id}/${verb}`, body);
    if (answer?.game) this.#secondLookIn = null;
    return answer;
  }
}
