/** Where a ghost and its pursuer stand at a given time. Pure. */

import { DECK_SIZE } from "../rules/cards.js";
import { rowsLeft } from "../table/narration.js";

/**
 * @typedef {import("./types.js").Runner} Runner
 * @typedef {{seconds: number, cards_home: number, face_down: number, rows_left: number}} Step
 * @typedef {{id: string, player: string, cards_home: number, steps: Step[]}} Ghost
 */

/**
 * Level on cards is shown as level: the result page applies the tie-break.
 * @param {Ghost} ghost
 * @param {string} me
 * @param {import("../table/session.js").Snapshot} snapshot
 * @param {number} seconds On the player's own clock, which is what the ghost keeps to.
 * @returns {Runner[]}
 */
export function ghostStandings({ player, steps }, me, { view, status, cardsHome }, seconds) {
  const step = view ? (steps.findLast((each) => each.seconds <= seconds) ?? steps[0]) : steps[0];
  const ending = step.cards_home === DECK_SIZE ? "won" : "resigned";
  /** @type {Omit<Runner, "rank">[]} */
  const runners = [
    {
      player: me,
      status,
      connected: true,
      cards_home: cardsHome,
      face_down: view?.columns.reduce((sum, { down }) => sum + down, 0) ?? step.face_down,
      rows_left: view ? rowsLeft(view) : step.rows_left,
    },
    {
      ...step,
      player: `Ghost of ${player}`,
      status: step === steps.at(-1) ? ending : "playing",
      connected: true,
      ghost: true,
    },
  ];
  const lead = Math.max(cardsHome, step.cards_home);
  return runners
    .map((runner) => ({ ...runner, rank: runner.cards_home === lead ? 1 : 2 }))
    .sort((a, b) => a.rank - b.rank);
}
