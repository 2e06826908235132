/** How a game came out, in words for its player. Every end panel and result page says this. */

import { DECK_SIZE } from "../rules/cards.js";
import { el } from "../site/dom.js";
import { formatClock, formatNumber, ordinal } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";
import { headlineAgainst, tellComputers } from "./computers.js";

/**
 * @typedef {{cards_home: number, moves: number, seconds: number}} Score
 *
 * @typedef {object} Place
 * @property {number} rank
 * @property {number} of
 * @property {boolean} joint
 * @property {"cards" | "moves" | "time" | null} [decided_by] What parts it from the result just
 *   ahead or, in first place, just behind.
 * @property {boolean} [final]
 * @property {import("./computers.js").Rival[]} [computers]
 *
 * @typedef {object} Outcome The part of a game's summary that says how it came out.
 * @property {string} status
 * @property {{cards_home: number}} score
 * @property {string} [mode]
 * @property {Place | null} [place]
 * @property {boolean} [practice]
 * @property {boolean} [stopped_early]
 * @property {string} [source]
 * @property {boolean} [second_look]
 * @property {boolean} [struck]
 * @property {boolean} [held]
 * @property {boolean} [awaited] The server has yet to give its place, so nothing is claimed.
 */

const STRUCK = gettext(
  "Staff have struck this result. It counts in no table, streak or statistic.",
);
/** @type {Record<string, string>} */
const IN_NO_TOTAL = {
  record: gettext("This game was imported, so it counts in no statistic."),
  position: gettext("This was practice from a position, so it counts in no statistic."),
};
const SECOND_LOOK = gettext("This was a second look, so it is not ranked.");
const LEVEL = gettext("Nothing separates you from another player.");
const WHY_FIRST = {
  cards: gettext("You have the most cards home."),
  moves: gettext("You were level on cards, and took fewer moves."),
  time: gettext("You were level on cards, and got there first."),
};
const WHY_BEHIND = {
  cards: gettext("The player ahead of you has more cards home."),
  moves: gettext("The player ahead of you has as many cards home, in fewer moves."),
  time: gettext("The player ahead of you has as many cards home, and got there first."),
};
const WHY_GHOST_WINS = {
  cards: gettext("The ghost sent more cards home."),
  moves: gettext("The ghost sent as many cards home, in fewer moves."),
  time: gettext("The ghost sent as many cards home, and got there first."),
};

/** @param {Outcome} game @returns {{headline: string, reason: string}} */
export function tellResult(game) {
  const { place } = game;
  if (game.struck) return { headline: gettext("Result struck"), reason: STRUCK };
  if (game.held) return tellHeld();
  const uncounted = game.second_look ? SECOND_LOOK : IN_NO_TOTAL[game.source ?? ""];
  if (uncounted) return { headline: ending(game), reason: uncounted };
  if (game.mode === "tournament" && !place) return { headline: cardsHome(game.score), reason: "" };
  if (!place) return { headline: ending(game), reason: "" };
  if (game.practice) return againstGhost(place);
  if (game.mode === "daily") return { headline: ending(game), reason: "" };
  const why = place.rank === 1 ? WHY_FIRST : WHY_BEHIND;
  const reason = place.joint ? LEVEL : place.decided_by ? why[place.decided_by] : "";
  if (place.computers?.length) return withComputers(place, game, reason);
  if (game.mode === "tournament" && place.rank === 1 && !place.joint) {
    return { headline: gettext("You won the round!"), reason };
  }
  // Nobody who is still racing can pass a player who has every card home.
  const isCertain = place.final || game.status === "won";
  return { headline: raceHeadline(place, isCertain), reason };
}

/**
 * A rank counts people only, so first place is a win only if every computer was beaten too.
 * @param {Place} place @param {Outcome} game @param {string} amongPeople
 */
function withComputers(place, game, amongPeople) {
  const { computers = [], final = false } = place;
  const told = tellComputers(computers, final);
  if (place.of === 1) {
    return { headline: final ? headlineAgainst(computers) : cardsHome(game.score), reason: told };
  }
  if (computers.every(({ outcome }) => outcome === "beaten")) {
    return { headline: raceHeadline(place, final), reason: `${amongPeople} ${told}`.trim() };
  }
  const values = { place: final ? namePlace(place) : placeSoFar(place) };
  return { headline: gettext("Among people: %(place)s", values), reason: told };
}

/** "2nd of 3", or "Joint 1st of 3". @param {Place} place */
export function namePlace({ rank, of, joint }) {
  const values = { place: ordinal(rank), total: formatNumber(of) };
  return joint
    ? gettext("Joint %(place)s of %(total)s", values)
    : gettext("%(place)s of %(total)s", values);
}

/** The items of a `dl.stats`. @param {Score} score */
export function scoreFigures({ cards_home: home, moves, seconds }) {
  return [
    [gettext("Cards home"), `${home}/${DECK_SIZE}`],
    [gettext("Moves"), formatNumber(moves)],
    [gettext("Time"), formatClock(seconds)],
  ].map(([name, value]) => el("div", null, el("dt", null, name), el("dd", null, value)));
}

/** @param {Outcome} game */
function ending({ status, score, practice, awaited, stopped_early: early }) {
  if (status === "won" && !awaited) return gettext("You won!");
  if (status === "closed" && !awaited && !early) return gettext("Time is up");
  return practice && !awaited ? gettext("Game over") : cardsHome(score);
}

/** @param {Outcome["score"]} score */
function cardsHome(score) {
  return ngettext("%(count)s card home", "%(count)s cards home", score.cards_home);
}

/** @param {Place} place @param {boolean} isCertain */
function raceHeadline(place, isCertain) {
  if (!isCertain) return placeSoFar(place);
  return place.rank === 1 && !place.joint ? gettext("You won the race!") : namePlace(place);
}

/** @param {Place} place */
export function placeSoFar({ rank, of, joint }) {
  const values = { place: ordinal(rank), total: formatNumber(of) };
  return joint
    ? gettext("Joint %(place)s of %(total)s so far", values)
    : gettext("%(place)s of %(total)s so far", values);
}

/** @param {Place} place */
function againstGhost({ rank, joint, decided_by: by }) {
  if (joint || !by)
    return {
      headline: gettext("A dead heat"),
      reason: gettext("Nothing separates you from the ghost."),
    };
  return rank === 1
    ? { headline: gettext("You beat the ghost"), reason: WHY_FIRST[by] }
    : { headline: gettext("The ghost wins"), reason: WHY_GHOST_WINS[by] };
}

/**
 * What a player is told of a result that was held for its pace. fair_play/_held.html says it too.
 * @param {string} [contact] How to reach the host, if they have said.
 */
export function tellHeld(contact = globalThis.document?.body.dataset.contact) {
  const why = gettext(
    "These moves came faster than a person can play, so the result is kept off the people’s tables until staff have looked at it.",
  );
  const ask = contact
    ? gettext("If you played it yourself, ask the host to clear it: %(contact)s", { contact })
    : gettext("If you played it yourself, ask whoever runs this site to clear it.");
  return { headline: gettext("Result held"), reason: `${why} ${ask}` };
}

/** The line that follows a guest's result. Null for anyone else. */
export function keepOffer() {
  if (!document.body.hasAttribute("data-guest")) return null;
  const href = `/accounts/signup/?next=${encodeURIComponent(location.pathname + location.search)}`;
  const link = el("a", { href, "data-key": "keep" }, gettext("Keep my account"));
  return el("p", { class: "help keep-offer" }, gettext("You are playing as a guest."), " ", link);
}
