import assert from "node:assert/strict";
import { test } from "node:test";
import { runnersOf } from "../../../frontend/static/js/tournaments/runners.js";
import { advice, headline, timing } from "../../../frontend/static/js/tournaments/words.js";

const between = { status: "between", pace: "live", round: 1, rounds: 3, minutes: 5 };
const round = { round: 1, final: true };
const standing = { rank: 4, points: 2.5 };
const player = { joined: true, standing };

const ADVICE = {
  "a latecomer": [{}, {}, /you can still join/],
  "someone absent": [
    {},
    { ...player, result: { void: "absent" } },
    /no move.*4th, with 2.5 points/,
  ],
  "someone struck": [{}, { ...player, result: { void: "struck" } }, /was struck/],
  "someone removed": [{}, { removed: true }, /removed you/],
  "someone who left": [{}, { standing }, /You have left/],
  "someone who joined after the round": [{}, player, /^Overall you are 4th/],
  "a player of a cancelled one": [{ status: "finished", cancelled: true }, player, /no winner/],
};

for (const [name, [changes, me, expected]] of Object.entries(ADVICE)) {
  test(`what is said to ${name}`, () => {
    assert.match(advice({ tournament: { ...between, ...changes }, round, me }), expected);
  });
}

test("a tie shares first place, and nobody wins with no points", () => {
  const over = (points, ...names) => ({
    status: "finished",
    standings: names.map((name) => ({ player: name, rank: 1, points })),
  });
  assert.equal(headline(over(3, "Ada", "Ben")), "Ada and Ben share first place");
  assert.equal(headline(over(3, ..."ABCDEF")), "A, B, C and 3 others share first place");
  assert.equal(headline(over(0, "Ada", "Ben")), "The tournament is over");
});

test("a start is counted down in its last hour, and never past nothing", () => {
  const next = { ...between, next_round_at: "2030-05-03T12:00:00Z" };
  const said = (seconds) => timing(next, () => seconds);
  assert.match(said(4000), /^Round 2 starts on .* May/);
  assert.equal(said(75), "Round 2 starts in 1:15.");
  assert.equal(said(-30), "Round 2 is about to start.");
});

test("the lanes keep the viewer, and leave out a struck leader", () => {
  const row = (name, rank, progress, why = null) => ({ player: name, rank, progress, void: why });
  const rows = [row("Ada", 1, 0.4), row("Ben", 2, 0.5), row("Cy", null, 0.9, "struck")];
  const lanes = runnersOf({ rows, players: 900, final: false }, 2, row("Me", 700, 0.1));
  assert.deepEqual(
    lanes.map((lane) => [lane.player, lane.place.rank]),
    [
      ["Ben", 2],
      ["Me", 700],
    ],
  );
});
