import assert from "node:assert/strict";
import test from "node:test";
import { tellResult } from "../../../frontend/static/js/results/result.js";

const place = (rank, decided_by, more) => ({
  rank,
  of: 2,
  joint: false,
  decided_by,
  final: true,
  ...more,
});
const joint = place(1, null, { joint: true });
const won = { status: "won", score: { cards_home: 104 } };
const closed = { status: "closed", score: { cards_home: 30 } };
const stopped = { status: "resigned", score: { cards_home: 1 } };
const ghost = { practice: true };

const CASES = {
  "every card home, but second": [
    { ...won, place: place(2, "time") },
    "2nd of 2",
    /got there first/,
  ],
  "ahead on cards when time ran out": [
    { ...closed, place: place(1, "cards") },
    "You won the race!",
    /most cards/,
  ],
  "a tie for first": [{ ...closed, place: joint }, "Joint 1st of 2", /Nothing separates/],
  "stopped while others race on": [
    { ...stopped, place: place(1, "cards", { final: false }) },
    "1st of 2 so far",
    /most cards/,
  ],
  "first home while others race on": [
    { ...won, place: place(1, "cards", { final: false }) },
    "You won the race!",
    /most cards/,
  ],
  "a win whose place is not known yet": [{ ...won, awaited: true }, "104 cards home", /^$/],
  "a deadline whose place is not known yet": [{ ...closed, awaited: true }, "30 cards home", /^$/],
  "slower than a ghost": [
    { ...won, ...ghost, place: place(2, "time") },
    "The ghost wins",
    /got there first/,
  ],
  "stopped short of a ghost": [
    { ...stopped, ...ghost, place: place(2, "cards") },
    "The ghost wins",
    /more cards/,
  ],
  "ahead of a ghost": [
    { ...stopped, ...ghost, place: place(1, "cards") },
    "You beat the ghost",
    /most cards/,
  ],
  "level with a ghost": [{ ...won, ...ghost, place: joint }, "A dead heat", /the ghost/],
  "a tied daily": [
    { ...won, mode: "daily", place: joint },
    "You won!",
    /^You are joint 1st of 2\.$/,
  ],
  "a struck win": [{ ...won, mode: "daily", struck: true }, "Result struck", /Staff/],
  "an imported win": [{ ...won, practice: true, imported: true }, "104 cards home", /imported/],
  "a practice win": [{ ...won, practice: true }, "You won!", /^$/],
};

for (const [name, [game, headline, reason]] of Object.entries(CASES)) {
  test(name, () => {
    assert.equal(tellResult(game).headline, headline);
    assert.match(tellResult(game).reason, reason);
  });
}
