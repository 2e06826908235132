/** The standings and each round's results, under tabs. The feed carries only the first rows. */

import { proofDetails } from "../contests/parts.js";
import { showSideBySide } from "../contests/side-by-side.js";
import { showFailure } from "../site/announce.js";
import { api } from "../site/api.js";
import { el, redraw } from "../site/dom.js";
import { formatNumber, shownName } from "../site/format.js";
import { button } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { playerButton, strikeButton } from "./organiser-dialogs.js";
import { resultsTable, totalsTable } from "./tables.js";
import { playerCount, roundName } from "./words.js";

const OVERALL = 0;
const [SOME_ROWS, ALL_ROWS] = [50, 1000];
/** A table that the feed does not carry is fetched again no more often than this. */
const REFRESH_PER_PLAYER_MS = 100;
const REFRESH_MS = 5000;

/** @param {import("./live.js").Live} live */
export function scoreSheet(live) {
  const tabBar = el("div", { class: "tabs", role: "group", "aria-label": gettext("Standings") });
  const content = el("div", { class: "stack" });
  const proof = el("div");
  const tools = el("div", { class: "row sheet-tools" });
  const element = el("section", { class: "panel stack sheet" }, tabBar, content, tools, proof);
  /** It holds the side-by-side replays, once they are asked for. */
  const replays = el("div", { class: "tournament-replays", tabindex: -1 });
  let openTab = OVERALL;
  let wantsAll = false;
  /** What was fetched for the open tab. @type {any} */
  let fetched = null;
  let requests = 0;
  let timer = 0;
  let lastNews = "";
  let shownRound = live.tournament.round;

  function update() {
    const { tournament, round } = live;
    if (tournament.round !== shownRound) {
      shownRound = tournament.round;
      replays.replaceChildren();
      open(OVERALL).catch(showFailure);
    }
    draw();
    // Totals and past rounds do not change with the moves of this one.
    const news = JSON.stringify([tournament, openTab === round?.round && round]);
    const isNews = news !== lastNews;
    lastNews = news;
    if (!isNews || isInFeed() || timer) return;
    // The waits are spread out, so that a hall of readers does not ask at once.
    const wait = REFRESH_MS + tournament.players * REFRESH_PER_PLAYER_MS * Math.random();
    timer = setTimeout(() => {
      timer = 0;
      // The page already says so when the server cannot be reached.
      refetch().catch(() => {});
    }, wait);
  }

  /** The button that shows the viewer's game beside the winner's. @param {number} number */
  function compareButton(number, hasPlayed = false) {
    const past = live.tournament.history.find((round) => round.number === number);
    if (!past?.winners.length) return null;
    const hasWon = past.winners.some(({ player }) => player === live.viewer);
    const label = !hasPlayed
      ? gettext("Watch the winner’s game")
      : hasWon
        ? gettext("Compare with the runner-up")
        : gettext("Compare with the winner");
    return button(`compare-${number}`, label, () => showReplays(number));
  }

  /** @param {number} number */
  async function showReplays(number) {
    const { id } = live.tournament;
    /** @type {import("./types.js").Round} */
    const round = await api("GET", `/tournaments/${id}/rounds/${number}?limit=2`);
    const { rows, mine, my_game: game } = round;
    const best = rows.find((row) => row.rank && row.game && row.game !== game);
    const games = [mine && mine.void !== "absent" ? { ...mine, game } : null, best].flatMap(
      (row) => (row?.game ? { id: row.game, name: shownName(row.player) } : []),
    );
    await showSideBySide(replays, games, game ?? undefined);
    replays.focus({ preventScroll: true });
    replays.scrollIntoView();
  }

  function isInFeed() {
    return !wantsAll && [OVERALL, live.round?.round].includes(openTab);
  }

  /** @param {number} tab */
  async function open(tab, all = false) {
    if (tab !== openTab) fetched = null;
    openTab = tab;
    wantsAll = all;
    draw();
    await refetch();
  }

  async function refetch() {
    const request = ++requests;
    if (isInFeed()) return;
    const { id } = live.tournament;
    const path = openTab ? `${id}/rounds/${openTab}` : id;
    const limit = wantsAll ? ALL_ROWS : SOME_ROWS;
    const found = await api("GET", `/tournaments/${path}?limit=${limit}`);
    if (request !== requests) return;
    fetched = found;
    draw();
  }

  function draw() {
    const { history, round, standings } = live.tournament;
    element.hidden = standings.length === 0 && history.length === 0;
    const tabs = [OVERALL, ...history.map(({ number }) => number)].map((tab) => {
      const attributes = {
        "data-key": `tab-${tab}`,
        "aria-current": tab === openTab ? "true" : null,
        onclick: () => open(tab).catch(showFailure),
      };
      const overall = round ? gettext("Standings") : gettext("Players");
      return el("button", attributes, tab ? roundName(tab) : overall);
    });
    redraw(tabBar, tabs);
    const manages = live.organises && !live.tournament.cancelled;
    redraw(content, openTab ? results(manages) : totals(manages));
    redraw(tools, exportButtons());
    const past = history.find(({ number }) => number === openTab);
    const later = gettext("The seed is published when the round ends.");
    const isOpen = Boolean(proof.querySelector("[open]"));
    redraw(proof, past && proofDetails(past, later, isOpen));
  }

  /** @param {boolean} manages */
  function totals(manages) {
    const { tournament, me, viewer } = live;
    /** @type {import("./types.js").Total[]} */
    const rows = ((wantsAll && fetched) || tournament).standings;
    const played = tournament.history.filter(({ finished_at: at }) => at).length;
    /** Before any points, a rank would make everyone first. @param {import("./types.js").Total} row */
    const ranked = (row) => (played ? row : { ...row, rank: null });
    const table = totalsTable(rows.map(ranked), played, {
      viewer,
      own: me.standing && ranked(me.standing),
      tool: manages && ((row) => playerButton(live, row)),
    });
    return [table, moreRows(rows.length, tournament.players)];
  }

  /** @param {boolean} manages */
  function results(manages) {
    const { me, viewer, round: latest } = live;
    const isLatest = latest?.round === openTab;
    /** @type {import("./types.js").Round | null} */
    const round = isInFeed() ? latest : (fetched ?? (isLatest ? latest : null));
    if (!round) return [el("p", { class: "empty", role: "status" }, gettext("Loading…"))];
    const own = isLatest ? me.result : round.mine;
    const table = resultsTable(round, {
      viewer,
      own,
      tool: manages && ((row) => strikeButton(live, row, round.round, refetch)),
    });
    const compare = compareButton(round.round, Boolean(own && own.void !== "absent"));
    return [table, moreRows(round.rows.length, round.players), compare && el("div", null, compare)];
  }

  /** @param {number} shown @param {number} all */
  function moreRows(shown, all) {
    if (shown >= all) return null;
    const note = gettext("The first %(shown)s of %(players)s.", {
      shown: formatNumber(shown),
      players: playerCount(all),
    });
    const showAll = () => open(openTab, true);
    const more = button("all", gettext("Show everyone"), showAll, "small");
    return el("p", { class: "row muted" }, note, more);
  }

  function exportButtons() {
    const { id, history } = live.tournament;
    if (!history.some(({ finished_at: at }) => at)) return [];
    const printAll = () => open(openTab, true).then(() => print());
    const href = `/api/v1/tournaments/${id}/results.csv`;
    return [
      button("print", gettext("Print"), printAll, "small"),
      el("a", { class: "button small", href, download: true }, gettext("Download as CSV")),
    ];
  }

  return { element, replays, update, compareButton };
}
