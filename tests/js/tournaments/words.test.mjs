import assert from "node:assert/strict";
import { test } from "node:test";
import { ServerClock } from "../../../frontend/static/js/contests/clock.js";
import { foremost } from "../../../frontend/static/js/contests/lead.js";
import {
  advice,
  headline,
  runnersOf,
  timing,
} from "../../../frontend/static/js/tournaments/words.js";

const between = { status: "between", pace: "live", round: 1, rounds: 3, minutes: 5 };
const round = { round: 1, final: true };
const standing = { rank: 4, points: 2.5 };
const player = { joined: true, standing };

const tied = { place: { rank: 2, joint: true }, points: 1.5 };

const ADVICE = {
  "a latecomer": [{}, {}, /you can still join/],
  "someone absent": [
    {},
    { ...player, result: { void: "absent" } },
    /no move.*4th, with 2.5 points/,
  ],
  "someone struck": [{}, { ...player, result: { void: "struck" } }, /was struck/],
  "someone who tied": [
    {},
    { joined: true, standing: { ...standing, joint: true }, result: tied },
    /came joint 2nd in round 1.*you are joint 4th/,
  ],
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
  const said = (seconds) => timing(next, { secondsUntil: () => seconds });
  assert.match(said(4000), /^Round 2 starts .* May/);
  assert.equal(said(75), "Round 2 starts in 1:15.");
  assert.equal(said(-30), "Round 2 is about to start.");
});

test("the lanes keep the viewer, and leave out a struck leader", () => {
  const row = (name, rank, progress, why = null) => ({ player: name, rank, progress, void: why });
  const rows = [row("Ada", 1, 0.4), row("Ben", 2, 0.5), row("Cy", null, 0.9, "struck")];
  const lanes = foremost(runnersOf({ rows }, row("Me", 700, 0.1)), 2, "Me");
  assert.deepEqual(
    lanes.map((lane) => [lane.player, lane.rank]),
    [
      ["Ben", 2],
      ["Me", 700],
    ],
  );
});

test("an open round promises no more time than it has left", () => {
  const clock = new ServerClock(Date.now());
  const said = (minutes) => {
    const closes = new Date(Date.now() + 60_000 * minutes).toISOString();
    const tournament = { ...between, status: "running", pace: "open", closes_at: closes };
    return advice({ tournament, round, me: { joined: true }, clock });
  };
  assert.match(said(6), /one try, of 5 minutes/);
  assert.match(said(2), /only the time that is left/);
});
