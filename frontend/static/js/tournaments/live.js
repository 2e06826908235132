/** A tournament as it stands, kept up to date from its feed. */

import { ServerClock } from "../contests/clock.js";
import { follow } from "../contests/feed.js";
import { api } from "../site/api.js";
import { byId } from "../site/dom.js";
import { retryDelay } from "../sync/link.js";
import { isUnderWay } from "./words.js";

/** @import {Tournament} from "./types.js" */

export class Live {
  /** The round whose deal this browser has seen under another name. @type {number | null} */
  #secondLookIn;

  /** @param {any} data What games/tournaments/views.py wrote into the page. */
  constructor({ tournament, round, result, viewer, now, second_look_in: seen }) {
    /** @type {Tournament} */
    this.tournament = tournament;
    /** The latest one. @type {import("./types.js").Round | null} */
    this.round = round;
    /** @type {import("./types.js").Me} */
    this.me = { ...tournament.me, result: round?.mine ?? result };
    /** @type {string | null} */
    this.viewer = viewer;
    this.clock = new ServerClock(now);
    this.#secondLookIn = seen;
  }

  /** Whether playing the round here would be a second look, which the viewer has yet to accept. */
  get warnsOfSecondLook() {
    return this.#secondLookIn === this.tournament.round && isUnderWay(this.tournament);
  }

  /** @returns {boolean} */
  get organises() {
    return this.me.organiser || this.me.club_link !== null;
  }

  /**
   * @param {() => void} onChange
   * @param {(trouble: string) => void} onTrouble
   */
  follow(onChange, onTrouble) {
    let fetching = new AbortController();
    follow(`/ws/v1/standings/tournament/${this.tournament.id}`, {
      clock: this.clock,
      onTrouble,
      isUrgent: () => this.tournament.pace === "live" && isUnderWay(this.tournament),
      onNews: (news) => {
        const hasNewLink = news.type === "me" && news.club_link !== this.me.club_link;
        if (news.type === "tournament") this.tournament = news;
        if (news.type === "round") this.round = news;
        if (news.type === "me") this.me = news;
        // A guest who keeps their account in another tab may change their name.
        this.viewer = this.me.standing?.player ?? this.viewer;
        onChange();
        if (!hasNewLink) return;
        fetching.abort();
        fetching = new AbortController();
        fetchInvitation(fetching.signal).then(onChange);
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

/**
 * The server draws the QR code, so a renewed link is taken from a fresh copy of this page. It tries
 * until it has one, or until `signal` says that the link has changed again.
 * @param {AbortSignal} signal
 */
async function fetchInvitation(signal) {
  // The old link is dead, so it goes even if the new one cannot be fetched yet.
  byId("invitation").replaceChildren();
  for (let failures = 0; !signal.aborted; failures++) {
    const html = await fetch(location.href, { signal })
      .then((response) => response.text())
      .catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("invitation");
    if (fresh) return byId("invitation").replaceWith(fresh);
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}
