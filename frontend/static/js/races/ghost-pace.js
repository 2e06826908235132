/** Where a ghost and its pursuer stand at a given time. Pure. */

import { DECK_SIZE } from "../rules/cards.js";
import { rowsLeft } from "../table/narration.js";
import { isOver } from "../table/session.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {import("./types.js").Runner} Runner
 * @typedef {{seconds: number, cards_home: number, face_down: number, rows_left: number}} Step
 * @typedef {{id: string, player: string, cards_home: number, steps: Step[]}} Ghost
 */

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
export function ghostStandings({ player, steps }, me, snapshot, seconds, finalPlace) {
  const { view, status, cardsHome } = snapshot;
  const time = isOver(snapshot) ? Infinity : seconds;
  const step = view ? (steps.findLast((each) => each.seconds <= time) ?? steps[0]) : steps[0];
  const ending = step.cards_home === DECK_SIZE ? "won" : "resigned";
  /** @type {Omit<Runner, "rank" | "place">[]} */
  const runners = [
    {
      player: me,
      status,
      connected: true,
      cards_home: cardsHome,
      progress: cardsHome / DECK_SIZE,
      face_down: view?.columns.reduce((sum, { down }) => sum + down, 0) ?? step.face_down,
      rows_left: view ? rowsLeft(view) : step.rows_left,
    },
    {
      ...step,
      progress: step.cards_home / DECK_SIZE,
      player: gettext("Ghost of %(name)s", { name: player }),
      status: step === steps.at(-1) ? ending : "playing",
      connected: true,
      ghost: true,
    },
  ];
  const lead = cardsHome - step.cards_home;
  const place = isOver(snapshot)
    ? finalPlace
    : { rank: lead < 0 ? 2 : 1, of: 2, joint: lead === 0 };
  const [mine, its] = [
    { ...runners[0], rank: place?.rank ?? null, place },
    { ...runners[1], rank: null, place: null },
  ];
  return (place ? place.rank > 1 : lead < 0) ? [its, mine] : [mine, its];
}
