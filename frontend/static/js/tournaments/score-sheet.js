/** The standings and each round's results, under tabs. The feed carries only the first rows. */

import { button, proofDetails } from "../contests/parts.js";
import { showSideBySide } from "../contests/side-by-side.js";
import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { formatNumber } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { showFailure } from "../site/show-failure.js";
import { shownName } from "../site/shown-name.js";
import { gettext } from "../words/i18n.js";
import { playerButton, strikeButton } from "./organising-people.js";
import { resultsTable, totalsTable } from "./tables.js";
import { playerCount, roundName } from "./words.js";

const OVERALL = 0;
const [SOME_ROWS, ALL_ROWS] = [50, 1000];
/** A table that the feed does not carry is fetched again no more often than this. */
const REFRESH_PER_PLAYER_MS = 100;
const REFRESH_MS = 5000;

export class ScoreSheet {
  #tabs = el("div", { class: "tabs", role: "group", "aria-label": gettext("Standings") });
  #table = el("div", { class: "stack" });
  #proof = el("div");
  #tools = el("div", { class: "row sheet-tools" });
  element = el(
    "section",
    { class: "panel stack sheet" },
    this.#tabs,
    this.#table,
    this.#tools,
    this.#proof,
  );
  /** Holds the side-by-side replays, once they are asked for. */
  replays = el("div", { class: "tournament-replays", tabindex: -1 });
  #tab = OVERALL;
  #wantsAll = false;
  /** For the open tab. @type {any} */
  #fetched = null;
  #requests = 0;
  #timer = 0;
  #news = "";
  #live;

  /** @param {import("./live.js").Live} live */
  constructor(live) {
    this.#live = live;
  }

  update() {
    this.#draw();
    const { tournament, round } = this.#live;
    // Totals and past rounds do not change with the moves of this one.
    const news = JSON.stringify([tournament, this.#tab === round?.round && round]);
    const isNews = news !== this.#news;
    this.#news = news;
    if (!isNews || this.#isInFeed() || this.#timer) return;
    // Spread out, so that a hall of readers does not ask at once.
    const wait = REFRESH_MS + tournament.players * REFRESH_PER_PLAYER_MS * Math.random();
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      // The page already says so when the server cannot be reached.
      this.#fetch().catch(() => {});
    }, wait);
  }

  /** Back to the overall standings, as a new round begins. */
  reset() {
    this.replays.replaceChildren();
    this.#open(OVERALL).catch(showFailure);
  }

  /** The button that shows the viewer's game beside the winner's. @param {number} number */
  compareButton(number, hasPlayed = false) {
    const past = this.#live.tournament.history.find((round) => round.number === number);
    if (!past?.winners.length) return null;
    const hasWon = past.winners.some(({ player }) => player === this.#live.viewer);
    const label = !hasPlayed
      ? gettext("Watch the winner’s game")
      : hasWon
        ? gettext("Compare with the runner-up")
        : gettext("Compare with the winner");
    return button(`compare-${number}`, label, () => this.#compare(number));
  }

  /** @param {number} number */
  async #compare(number) {
    const { id } = this.#live.tournament;
    /** @type {import("./types.js").Round} */
    const round = await api("GET", `/tournaments/${id}/rounds/${number}?limit=2`);
    const { rows, mine, my_game: game } = round;
    const best = rows.find((row) => row.rank && row.game && row.game !== game);
    const games = [mine && mine.void !== "absent" ? { ...mine, game } : null, best].flatMap(
      (row) => (row?.game ? { id: row.game, name: shownName(row.player) } : []),
    );
    await showSideBySide(this.replays, games, game ?? undefined);
    this.replays.focus({ preventScroll: true });
    this.replays.scrollIntoView();
  }

  #isInFeed() {
    return !this.#wantsAll && [OVERALL, this.#live.round?.round].includes(this.#tab);
  }

  /** @param {number} tab */
  async #open(tab, all = false) {
    if (tab !== this.#tab) this.#fetched = null;
    this.#tab = tab;
    this.#wantsAll = all;
    this.#draw();
    await this.#fetch();
  }

  async #fetch() {
    const request = ++this.#requests;
    if (this.#isInFeed()) return;
    const { id } = this.#live.tournament;
    const path = this.#tab ? `${id}/rounds/${this.#tab}` : id;
    const limit = this.#wantsAll ? ALL_ROWS : SOME_ROWS;
    const found = await api("GET", `/tournaments/${path}?limit=${limit}`);
    if (request !== this.#requests) return;
    this.#fetched = found;
    this.#draw();
  }

  #draw() {
    const { history, round } = this.#live.tournament;
    const tabs = [OVERALL, ...history.map(({ number }) => number)].map((tab) => {
      const attributes = {
        "data-key": `tab-${tab}`,
        "aria-current": tab === this.#tab ? "true" : null,
        onclick: () => this.#open(tab).catch(showFailure),
      };
      const overall = round ? gettext("Standings") : gettext("Players");
      return el("button", attributes, tab ? roundName(tab) : overall);
    });
    redraw(this.#tabs, tabs);
    redraw(this.#table, this.#tab ? this.#results() : this.#totals());
    redraw(this.#tools, this.#exports());
    const past = history.find(({ number }) => number === this.#tab);
    const later = gettext("The seed is published when the round ends.");
    const isOpen = Boolean(this.#proof.querySelector("[open]"));
    redraw(this.#proof, past && proofDetails(past, later, isOpen));
  }

  #totals() {
    const { tournament, me, viewer } = this.#live;
    /** @type {import("./types.js").Total[]} */
    const rows = ((this.#wantsAll && this.#fetched) || tournament).standings;
    if (rows.length === 0) return [el("p", { class: "empty" }, gettext("Nobody has joined yet."))];
    const played = tournament.history.filter(({ finished_at: at }) => at).length;
    /** Before any points, a rank would make everyone first. @param {import("./types.js").Total} row */
    const ranked = (row) => (played ? row : { ...row, rank: null });
    const table = totalsTable(rows.map(ranked), played, {
      viewer,
      own: me.standing && ranked(me.standing),
      tool:
        this.#live.organises && !tournament.cancelled && ((row) => playerButton(this.#live, row)),
    });
    return [table, this.#more(rows.length, tournament.players)];
  }

  #results() {
    const { tournament, me, viewer, round: latest } = this.#live;
    const isLatest = latest?.round === this.#tab;
    /** @type {import("./types.js").Round | null} */
    const round = this.#isInFeed() ? latest : (this.#fetched ?? (isLatest ? latest : null));
    if (!round) return [el("p", { class: "empty", role: "status" }, gettext("Loading…"))];
    const own = isLatest ? me.result : round.mine;
    const table = resultsTable(round, {
      viewer,
      own,
      tool:
        this.#live.organises &&
        !tournament.cancelled &&
        ((row) => strikeButton(this.#live, row, round.round, () => this.#fetch())),
    });
    const compare = this.compareButton(round.round, Boolean(own && own.void !== "absent"));
    return [
      table,
      this.#more(round.rows.length, round.players),
      compare && el("div", null, compare),
    ];
  }

  /** @param {number} shown @param {number} all */
  #more(shown, all) {
    if (shown >= all) return null;
    const note = gettext("The first %(shown)s of %(players)s.", {
      shown: formatNumber(shown),
      players: playerCount(all),
    });
    const showAll = () => this.#open(this.#tab, true);
    const more = button("all", gettext("Show everyone"), showAll, "small");
    return el("p", { class: "row muted" }, note, more);
  }

  #exports() {
    const { id, history } = this.#live.tournament;
    if (!history.some(({ finished_at: at }) => at)) return [];
    const printAll = () => this.#open(this.#tab, true).then(() => print());
    const href = `/api/v1/tournaments/${id}/results.csv`;
    return [
      button("print", gettext("Print"), printAll, "small"),
      el("a", { class: "button small", href, download: true }, gettext("Download as CSV")),
    ];
  }
}
