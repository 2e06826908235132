import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { OTHER_TAB } from "../../../frontend/static/js/guest/game-store.js";
import { newSave, SAVE_KEY } from "../../../frontend/static/js/guest/save.js";
import { readStatistics, STATISTICS_KEY } from "../../../frontend/static/js/guest/statistics.js";
import { freshStorage } from "../storage.mjs";
import { openTab } from "./browser.mjs";

// Written by the first release. Never edit it: players' browsers hold saves just like it.
const FROZEN = readFileSync(new URL("save-v1.json", import.meta.url), "utf8").trim();
const frozenWith = (changes) => JSON.stringify({ ...JSON.parse(FROZEN), ...changes });

let storage;
beforeEach(() => {
  storage = freshStorage();
});

test("a version 1 save is read, and written back the same", (context) => {
  context.mock.method(Date, "now", () => 0);
  storage.items.set(SAVE_KEY, FROZEN);
  const { session, told } = openTab();
  const { view, rules, moves, canUndo } = session.snapshot;
  assert.deepEqual([view.stock, rules, moves, canUndo], [47, "classic-1", 3, true]);
  assert.deepEqual(told, []);
  assert.equal(storage.items.get(SAVE_KEY), FROZEN);
});

test("a reload keeps the cards, the way back and the record of aids", () => {
  const first = openTab().play("t5-t6 t7-t8 t8-t9");
  first.session.undo();
  first.session.noteAid("hint");
  const { session } = openTab();
  assert.deepEqual(session.snapshot, first.session.snapshot);
  assert.deepEqual(session.save.aids, ["undo", "hint"]);
  session.undo();
  assert.deepEqual(session.save.moves, ["t5-t6"]);
});

test("a damaged save is set aside, and the statistics are spared", () => {
  openTab().play("deal").session.resign();
  const statistics = storage.items.get(STATISTICS_KEY);
  const wrong = [{ deal: 7 }, { deal: "0" }, { rules: "x" }, { moves: "deal" }, { seconds: -1 }];
  const others = [{ made: "3" }, { aids: null }, { status: "x" }, { version: "1" }, { id: null }];
  const later = [{ actedAt: "noon" }, { undone: [7] }, { undone: "deal" }, { imported: -1 }];
  for (const text of [
    "",
    "null",
    "[]",
    FROZEN.slice(0, 60),
    ...[...wrong, ...others, ...later].map(frozenWith),
  ]) {
    storage.items.set(SAVE_KEY, text);
    const { session, told } = openTab();
    assert.match(told.join(), /damaged and could not be read/, text);
    assert.equal(session.save.deal, "1");
    assert.equal(storage.items.get(`${SAVE_KEY}.damaged`), text);
    assert.equal(storage.items.get(STATISTICS_KEY), statistics);
  }
});

test("the moves before a damaged one are restored, and a win is never taken on trust", () => {
  for (const bad of ["t1-s", "nonsense", 7]) {
    storage.items.set(SAVE_KEY, frozenWith({ moves: ["deal", bad, "deal"], status: "won" }));
    const { session, told } = openTab();
    assert.deepEqual([session.save.moves, session.save.status], [["deal"], "playing"]);
    assert.match(told.join(), /first 1 of its 3 moves/);
  }
});

test("a newer version's save is never written over", () => {
  const newer = JSON.stringify({ version: 2, anything: "else" });
  storage.items.set(SAVE_KEY, newer);
  const tab = openTab().play("deal");
  tab.store.start(newSave());
  assert.equal(tab.problem, "newer");
  assert.match(tab.told[0], /newer version/);
  assert.equal(storage.items.get(SAVE_KEY), newer);
});

test("with storage blocked the game is played, and the player is told once", () => {
  storage.state = "blocked";
  const tab = openTab().play("t5-t6 deal");
  assert.deepEqual([tab.session.snapshot.moves, tab.problem, tab.told.length], [2, "blocked", 1]);
});

test("full storage keeps the last save, and catches up once there is room", () => {
  const tab = openTab().play("t5-t6");
  storage.state = "full";
  tab.play("t7-t8");
  assert.equal(tab.problem, "full");
  assert.deepEqual(JSON.parse(storage.items.get(SAVE_KEY)).moves, ["t5-t6"]);
  storage.state = "working";
  tab.play("t8-t9");
  assert.equal(tab.problem, null);
  assert.equal(openTab().session.snapshot.moves, 3);
});

test("a move on a board that another tab has changed is not played", () => {
  const [first, second] = [openTab(), openTab()];
  first.play("t5-t6");
  second.play("deal");
  assert.deepEqual([second.session.save.moves, second.told], [["t5-t6"], [OTHER_TAB]]);
  second.play("deal");
  assert.deepEqual(openTab().session.save.moves, ["t5-t6", "deal"]);
});

test("tabs follow each other to a new game, and count the old one once", () => {
  const first = openTab().play("deal");
  const second = openTab();
  first.store.start(newSave({ deal: "2" }));
  second.store.catchUp();
  assert.equal(second.session.save.id, first.session.save.id);
  assert.match(second.told.at(-1), /new game was started in another tab/);
  assert.equal(readStatistics().statistics.totals.played, 1);
});

test("a game that has moved to an account is not played on here", () => {
  const tab = openTab().play("deal");
  const { id } = tab.session.save;
  storage.items.set(SAVE_KEY, storage.items.get(SAVE_KEY).replace("playing", "imported"));
  assert.notEqual(openTab().session.save.id, id);
  tab.play("deal");
  assert.notEqual(tab.session.save.id, id);
  assert.equal(tab.session.snapshot.moves, 0);
});

/** Returns the way to let some seconds pass. */
function stopTime(context) {
  let now = 1_000_000;
  context.mock.method(Date, "now", () => now * 1000);
  return (seconds) => (now += seconds);
}

test("the clock runs from the first move to the end, five minutes at most between actions", (t) => {
  const wait = stopTime(t);
  const { session } = openTab();
  const after = (seconds) => wait(seconds) && session.seconds();
  assert.equal(after(50), 0);
  session.play("deal");
  assert.equal(after(20), 20);
  session.noteAid("hint");
  assert.equal(after(5000), 300);
  session.undo();
  assert.equal(after(10), 310);
  assert.equal(after(-60), 310);
  session.resign();
  assert.equal(after(200), 310);
});

test("a second tab, or a browser that quit without warning, changes neither clock nor Redo", (t) => {
  const wait = stopTime(t);
  const first = openTab().play("t5-t6 t7-t8 deal");
  wait(10);
  first.session.undo();
  first.session.undo();
  wait(40);
  const second = openTab();
  first.store.catchUp();
  for (const { session } of [first, second]) {
    assert.deepEqual([session.seconds(), session.snapshot.redo], [50, "t7-t8"]);
  }
  wait(86_400);
  const { session } = openTab().play("t7-t8");
  assert.deepEqual([session.seconds(), session.snapshot.redo], [310, "deal"]);
  session.play("t8-t9");
  assert.equal(session.snapshot.redo, null);
});

test("a save with no time of its last action keeps its clock, which starts at the next", (t) => {
  const wait = stopTime(t);
  storage.items.set(SAVE_KEY, FROZEN);
  const { session } = openTab();
  wait(100);
  session.undo();
  wait(2);
  assert.equal(session.seconds(), 43.5);
});
