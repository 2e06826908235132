import assert from "node:assert/strict";
import test from "node:test";
import { byProgress, leaderOf } from "../../../frontend/static/js/contests/lead.js";
import { advice, aftermath, secondsUntilEnd } from "../../../frontend/static/js/races/words.js";

const computer = (more) => ({ player: "Computer, level 3", level: 3, rank: null, ...more });

test("the lead goes by progress, and a hair's breadth is no lead", () => {
  const ada = { player: "ada", cards_home: 2, progress: 0.1 };
  const ben = { player: "ben", cards_home: 0, progress: 0.3 };
  assert.deepEqual(byProgress([ada, ben]), [ben, ada]);
  assert.equal(leaderOf([ada, ben]), ben);
  assert.equal(leaderOf([ada, { ...ben, progress: 0.105 }]), null);
});

test("whoever is ranked first behind a computer has not won the race", () => {
  const finished = (outcome, ...others) => {
    const place = { of: 2, computers: [{ level: 3, outcome }] };
    const people = [
      { player: "ada", rank: 1, place },
      { player: "ben", rank: 2 },
    ];
    return { standings: [...others, ...people] };
  };
  assert.equal(aftermath(finished("lost", computer()), "ada"), "Computer, level 3 won the race.");
  assert.equal(
    aftermath(finished("tied", computer()), null),
    "Computer, level 3 and ada tied for first.",
  );
  assert.equal(aftermath(finished("beaten"), "ben"), "ada won the race.");
  assert.equal(aftermath(finished("beaten"), "ada"), "");
});

test("the end is offered to the host of an unrated race, and to a finisher whose rivals have gone", () => {
  const clock = { secondsUntil: (moment) => moment };
  const standings = [
    { player: "ada", status: "playing" },
    { player: "ben", status: "won" },
  ];
  const race = { status: "running", host: "cy", rated: false, can_end_at: null, standings };
  const wait = (me, change) => secondsUntilEnd({ race: { ...race, ...change }, me, clock });
  assert.equal(wait("cy"), 0);
  assert.equal(wait("cy", { rated: true }), null);
  assert.equal(wait("cy", { status: "countdown" }), null);
  assert.equal(wait("cy", { standings: [computer({ status: "playing" })] }), null);
  assert.equal(wait("ben"), null);
  assert.equal(wait("ben", { can_end_at: 41.5 }), 42);
  assert.equal(wait("ben", { can_end_at: -3 }), 0);
  assert.equal(wait(null, { can_end_at: -3 }), null);
});

test("a rematch tells each reader who is awaited, and offers a stranger no seat", () => {
  const race = { rematch_of: "x", awaited: ["ben"], removed: [], standings: [{ player: "ada" }] };
  assert.match(advice(race, "ada"), /accepted by ben\. If you leave/);
  assert.equal(advice(race, "ben"), "This rematch is waiting for you.");
  assert.match(advice(race, "cy"), /accepted by ben\. Its seats are for the same players/);
});
