/** A guest's saved game: a deal and its moves. docs/formats.md describes the format. */

import { numberedDeck, parseDealNumber, randomDealNumber } from "../rules/deals.js";
import { parseMove } from "../rules/moves.js";
import { fromDeck, play } from "../rules/position.js";
import { parseRules, STANDARD } from "../rules/profiles.js";
import { PlayerError } from "../site/failures.js";
import { dayOf, dealTitle } from "../site/past-days.js";
import { isAmount, randomId, Slot } from "../site/slot.js";
import { Clock, IDLE_SECONDS } from "../table/session.js";
import { gettext, ngettext } from "../words/i18n.js";

/**
 * @typedef {"undo" | "hint" | "solver"} Aid
 * @typedef {object} Save
 * @property {string} id
 * @property {string} deal its number, or a sealed daily's name
 * @property {string[]} [deck] a daily's cards, which no number gives
 * @property {string} rules
 * @property {"playing" | "won" | "resigned" | "imported"} status
 * @property {string[]} moves from the start to here; undone ones are gone
 * @property {number} made how many moves were made, undone ones included
 * @property {number} seconds the clock at the last action
 * @property {Aid[]} aids
 * @property {number} [actedAt] when that action was made, in Unix milliseconds
 * @property {string[]} [undone] the moves that Redo can play, the next one last
 * @property {number} [imported] how many moves came from a record
 * @property {number} [kept] how many came from a reviewed game, if it is practice from a position
 */

export const SAVE_KEY = "rouge-noir.guest.game";
const VERSION = 1;
const STATUSES = ["playing", "won", "resigned", "imported"];
const AIDS = ["undo", "hint", "solver"];

export const saveSlot = () => new Slot(SAVE_KEY, VERSION, decode);

/** @param {{deal?: string | null, rules?: string | null, deck?: string[]}} [choice] @returns {Save} */
export function newSave({ deal, rules, deck } = {}) {
  const isDaily = deal && dayOf(deal);
  if (isDaily && !deck) throw new PlayerError(gettext("A past daily needs a connection to begin."));
  return {
    id: randomId(),
    ...(isDaily ? { deal, deck } : { deal: deal ? parseDealNumber(deal) : randomDealNumber() }),
    rules: parseRules(rules || STANDARD),
    status: "playing",
    moves: [],
    made: 0,
    seconds: 0,
    aids: [],
  };
}

/**
 * What it counts as, by the server's rule and in its words. Only a game from the deal is in totals.
 * @param {Save} save
 */
export function sourceOf({ imported, kept }) {
  if (kept !== undefined) return "position";
  return imported ? "record" : "here";
}

/** How many of its moves it began with. @param {Save} save */
export const givenIn = ({ imported, kept }) => kept ?? imported ?? 0;

/** Whether the player has made a move of their own. @param {Save} save */
export const wasPlayed = (save) => save.made > givenIn(save);

/** Whether there is a game here that has not ended. @param {Save} save */
export const isUnderWay = (save) => save.status === "playing" && save.made > (save.kept ?? 0);

/** It runs on from the last action, with or without an open page. @param {Save} save */
export function clockOf({ status, seconds, actedAt }) {
  const clock = new Clock();
  const isRunning = status === "playing" && actedAt !== undefined;
  clock.set(seconds, actedAt ?? 0, isRunning ? IDLE_SECONDS : 0);
  return clock;
}

/** Each position from the start, as far as the saved moves are legal. @param {Save} save */
export function positionsOf({ deal, deck, rules, moves }) {
  const positions = [fromDeck(deck ?? numberedDeck(deal), rules)];
  try {
    for (const move of moves)
      positions.push(play(positions[positions.length - 1], parseMove(move)));
  } catch {
    // The caller sees fewer positions than moves, and keeps the part that is sound.
  }
  return positions;
}

/** @param {any} data @returns {Save | null} */
function decode(data) {
  const { id, deal, rules, status, moves, made, seconds, aids, actedAt, undone } = data;
  const { imported, kept, deck } = data;
  const isSound =
    typeof id === "string" &&
    (deck ? dayOf(deal) && isWhole(deck) : deal === parseDealNumber(deal)) &&
    rules === parseRules(rules) &&
    STATUSES.includes(status) &&
    Array.isArray(moves) &&
    [made, seconds, actedAt ?? 0, imported ?? 0, kept ?? 0].every(isAmount) &&
    (undone ?? []).every((/** @type {string} */ move) => move === parseMove(move)) &&
    aids.every((/** @type {string} */ aid) => AIDS.includes(aid));
  if (!isSound) return null;
  const optional = { actedAt, undone, imported, kept, ...(deck && { deck }) };
  return { id, deal, rules, status, moves, made, seconds, aids, ...optional };
}

/** @param {string[]} deck */
const isWhole = (deck) => `${[...deck].sort()}` === `${numberedDeck("1").sort()}`;

/**
 * Safari, and with it every browser on an iPhone, erases what a site has stored after seven days
 * without a visit. It spares a site that is opened from the Home Screen.
 */
export const erasesAfterAWeek = () =>
  /AppleWebKit/.test(navigator.userAgent) &&
  !/Chrom(e|ium)|Android/.test(navigator.userAgent) &&
  !matchMedia("(display-mode: standalone)").matches;

/**
 * The question to ask before an unfinished game gives way to another.
 * @param {Save} save @param {string} why @param {string} confirm
 */
export function questionBeforeEnding({ made, deal }, why, confirm) {
  const progress = ngettext(
    "%(deal)s: you have made %(count)s move.",
    "%(deal)s: you have made %(count)s moves.",
    made,
    { deal: dealTitle(deal) },
  );
  const title = gettext("You have an unfinished game");
  const cancel = gettext("Keep my game");
  return { title, message: `${progress} ${why}`, confirm, cancel, danger: true };
}
