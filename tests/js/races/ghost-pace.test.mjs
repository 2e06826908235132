import assert from "node:assert/strict";
import test from "node:test";
import { ghostStandings } from "../../../frontend/static/js/races/ghost-pace.js";
import { deal } from "../../../frontend/static/js/rules/position.js";

const step = (seconds, cards_home) => ({ seconds, cards_home, face_down: 0, rows_left: 0 });
const weights = { turn: 6, row: 1 };
const ghost = { player: "ada", weights, steps: [step(0, 0), step(600, 104)] };

function standings(status, place = null) {
  const snapshot = { view: deal("1").view, status, cardsHome: 1 };
  const runners = ghostStandings(ghost, "me", snapshot, 10, place);
  return runners.flatMap((runner) => [runner.cards_home, runner.place?.rank]);
}

test("in play, the ghost is where it was at that time", () => {
  assert.deepEqual(standings("playing"), [1, 1, 0, undefined]);
});

test("stopping while ahead claims no place: the ghost goes on to its end", () => {
  assert.deepEqual(standings("resigned"), [104, undefined, 1, undefined]);
  assert.deepEqual(standings("resigned", { rank: 2, of: 2 }), [104, undefined, 1, 2]);
});

test("a turned card counts in a lane, as in a race, and nothing is counted before the deal", () => {
  const start = { seconds: 0, cards_home: 0, face_down: 28, rows_left: 7 };
  const turner = { ...ghost, steps: [start, { ...start, seconds: 5, face_down: 27 }, step(9, 1)] };
  const lanes = (view, status) =>
    ghostStandings(turner, "me", { view, status, cardsHome: 0 }, 6, null);
  const [mine, its] = lanes(deal("1").view, "playing");
  assert.equal(mine.progress, 0);
  assert.equal(its.progress.toFixed(4), (6 / (104 + 6 * 28 + 7)).toFixed(4));
  assert.deepEqual(
    lanes(null, "waiting").map(({ status }) => status),
    ["waiting", "waiting"],
  );
});
