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

const against = (...outcomes) => outcomes.map((outcome, i) => ({ level: i + 1, outcome }));
const alone = (final, ...outcomes) =>
  place(1, null, { of: 1, final, computers: against(...outcomes) });

const CASES = {
  "every card home, but after the computer": [
    { ...won, place: alone(true, "lost") },
    "The computer wins",
    /^You lost to level 1\.$/,
  ],
  "ahead of the computer at the end": [
    { ...closed, place: alone(true, "beaten") },
    "You beat the computer!",
    /^You beat level 1\.$/,
  ],
  "level with the computer": [
    { ...closed, place: alone(true, "tied") },
    "A dead heat",
    /tied with level 1/,
  ],
  "stopped ahead of a computer that plays on": [
    { ...stopped, place: alone(false, "beaten") },
    "1 card home",
    /^You lead level 1\.$/,
  ],
  "between computers": [
    { ...closed, place: alone(true, "beaten", "beaten", "lost") },
    "A computer wins",
    /^You beat levels 1 and 2\. You lost to level 3\.$/,
  ],
  "first of the people, behind a computer": [
    { ...won, place: place(1, "cards", { computers: against("lost") }) },
    "Among people: 1st of 2",
    /^You lost to level 1\.$/,
  ],
  "first of everyone": [
    { ...won, place: place(1, "cards", { computers: against("beaten") }) },
    "You won the race!",
    /most cards home\. You beat level 1\.$/,
  ],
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
  "a tied daily": [{ ...won, mode: "daily", place: joint }, "You won!", /^$/],
  "all home in a round that others are still playing": [
    { ...won, mode: "tournament" },
    "104 cards home",
    /^$/,
  ],
  "first in a round": [
    { ...won, mode: "tournament", place: { rank: 1, of: 15, joint: false, final: true } },
    "You won the round!",
    /^$/,
  ],
  "a struck win": [{ ...won, mode: "daily", struck: true }, "Result struck", /Staff/],
  "an imported win": [{ ...won, practice: true, source: "record" }, "You won!", /imported/],
  "a win from a position": [{ ...won, source: "position" }, "You won!", /no statistic/],
  "a second look": [{ ...won, second_look: true }, "You won!", /not ranked/],
  "a practice win": [{ ...won, practice: true }, "You won!", /^$/],
};

for (const [name, [game, headline, reason]] of Object.entries(CASES)) {
  test(name, () => {
    assert.equal(tellResult(game).headline, headline);
    assert.match(tellResult(game).reason, reason);
  });
}
