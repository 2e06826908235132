import assert from "node:assert/strict";
import test from "node:test";
import { ghostStandings } from "../../../frontend/static/js/races/ghost-pace.js";
import { deal } from "../../../frontend/static/js/rules/position.js";

const step = (seconds, cards_home) => ({ seconds, cards_home, face_down: 0, rows_left: 0 });
const ghost = { player: "ada", steps: [step(0, 0), step(600, 104)] };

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
