/** Where a ghost and its pursuer stand at a given time. Pure. */

import { DECK_SIZE } from "../rules/cards.js";
import { faceDown, rowsLeft } from "../rules/view.js";
import { isOver } from "../table/session.js";
import { gettext } from "../words/i18n.js";

/** @import {Runner} from "../contests/lead.js" */

/**
 * @typedef {{seconds: number, cards_home: number, face_down: number, rows_left: number}} Step
 * @typedef {{id: string, player: string, cards_home: number, steps: Step[], weights: Weights}} Ghost
 * @typedef {{turn: number, row: number}} Weights
 */

const HOME_ONLY = { turn: 0, row: 0 };

/**
 * The measure of a race's lanes, as in games/contests/outlook.py.
 * @type {(now: Omit<Step, "seconds">, start: Step, weights: Weights) => number}
 */
function shareDone(now, start, { turn, row }) {
  const [left, whole] = [now, start].map(
    (each) => DECK_SIZE - each.cards_home + turn * each.face_down + row * each.rows_left,
  );
  return whole ? 1 - left / whole : 1;
}

/**
 * In play, level on cards is shown as level. Once the game is over, the ghost is shown at its end
 * and only the server's place counts.
 * @param {Ghost} ghost
 * @param {string} me
 * @param {import("../table/session.js").Snapshot} snapshot
 * @param {number} seconds On the player's own clock, which is what the ghost keeps to.
 * @param {Runner["place"]} finalPlace
 * @returns {Runner[]}
 */
export function ghostStandings({ player, steps, weights }, me, snapshot, seconds, finalPlace) {
  const { view, status, cardsHome } = snapshot;
  const time = isOver(snapshot) ? Infinity : seconds;
  const step = view ? (steps.findLast((each) => each.seconds <= time) ?? steps[0]) : steps[0];
  const ending = step.cards_home === DECK_SIZE ? "won" : "resigned";
  /** @type {(counts: Omit<Step, "seconds">, status: Runner["status"]) => Omit<Runner, "rank" | "place" | "player">} */
  const lane = (counts, status) => ({
    ...counts,
    status: view ? status : "waiting",
    connected: true,
    progress: shareDone(counts, steps[0], status === "playing" ? weights : HOME_ONLY),
  });
  const counts = view && {
    cards_home: cardsHome,
    face_down: faceDown(view),
    rows_left: rowsLeft(view),
  };
  const lead = (counts ?? step).cards_home - step.cards_home;
  const soFar = { rank: lead < 0 ? 2 : 1, of: 2, joint: lead === 0 };
  const place = isOver(snapshot) ? finalPlace : soFar;
  const mine = { ...lane(counts ?? step, status), player: me, rank: place?.rank ?? null, place };
  const its = {
    ...lane(step, step === steps.at(-1) ? ending : "playing"),
    player: gettext("Ghost of %(name)s", { name: player }),
    ghost: true,
    rank: null,
    place: null,
  };
  return (place ? place.rank > 1 : lead < 0) ? [its, mine] : [mine, its];
}
