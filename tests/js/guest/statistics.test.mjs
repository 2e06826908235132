import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { isUnderWay, newSave, SAVE_KEY } from "../../../frontend/static/js/guest/save.js";
import {
  clearStatistics,
  latestGames,
  readStatistics,
  STATISTICS_KEY,
} from "../../../frontend/static/js/guest/statistics.js";
import { freshStorage } from "../storage.mjs";
import { openTab } from "./browser.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const [[DEAL, WIN]] = Object.entries(JSON.parse(read("../../support/winning_lines.json")).numbered);
const totals = () => readStatistics().statistics.totals;

let storage;
let tab;
beforeEach(() => {
  storage = freshStorage();
  tab = openTab();
});

function win(first = () => {}) {
  tab.store.start(newSave({ deal: DEAL }));
  first();
  tab.play(WIN);
}

test("undo, a hint or the solver makes a win an aided one", () => {
  win(() => tab.play("deal").session.undo());
  win(() => tab.session.noteAid("hint"));
  win(() => tab.session.noteAid("solver"));
  assert.deepEqual([totals().won, totals().wonUnaided, totals().fewestMoves], [3, 0, 0]);
  win();
  tab.session.noteAid("solver");
  assert.deepEqual(tab.session.save.aids, []);
  assert.deepEqual([totals().wonUnaided, totals().fewestMoves], [1, WIN.split(" ").length]);
});

function importMoves(moves) {
  const { length } = moves;
  tab.store.start({ ...newSave({ deal: DEAL }), moves, made: length, imported: length });
}

test("an imported game that is finished here is listed, and in no total", () => {
  const line = WIN.split(" ");
  importMoves(line.slice(0, -1));
  openTab().play(line.at(-1));
  assert.deepEqual(new Set(Object.values(totals())), new Set([0]));
  assert.equal(latestGames(readStatistics().statistics)[0].imported, true);
});

test("practice from a position is in no total, and not there until a move is made", () => {
  const line = WIN.split(" ");
  const tryAgain = (kept) =>
    tab.store.start({ ...newSave({ deal: DEAL }), moves: line.slice(0, kept), made: kept, kept });
  tryAgain(5);
  assert.equal(isUnderWay(tab.store.session.save), false);
  tryAgain(0);
  assert.deepEqual(readStatistics().statistics.recent, []);
  openTab().play(line[0]);
  tryAgain(5);
  const listed = latestGames(readStatistics().statistics);
  assert.deepEqual([totals().played, listed.map(({ fromPosition }) => fromPosition)], [0, [true]]);
});

test("an imported game with no move made here counts nowhere, won or not", () => {
  importMoves(WIN.split(" "));
  importMoves(["deal"]);
  importMoves(["deal"]);
  assert.equal(storage.items.has(STATISTICS_KEY), false);
});

test("a win is stored before the table hears of it, and cannot be undone", () => {
  const heard = [];
  win(() =>
    tab.session.subscribe((event) => heard.push([event.cause ?? event.message, totals().won])),
  );
  tab.session.undo();
  assert.deepEqual(heard.slice(-3), [
    ["move", 1],
    ["end", 1],
    ["This game is over.", 1],
  ]);
});

test("a game left after a move counts and ends a streak; one never begun does not", () => {
  win();
  win();
  tab.store.start(newSave());
  tab.store.start(newSave());
  assert.deepEqual([totals().played, totals().streak], [2, 2]);
  tab.play("deal").store.start(newSave());
  const { played, streak, bestStreak, cardsHome } = totals();
  assert.deepEqual([played, streak, bestStreak, cardsHome], [3, 0, 2, 208]);
});

test("reloading a finished game does not count it again, even after clearing", () => {
  win();
  openTab();
  assert.equal(totals().played, 1);
  clearStatistics();
  openTab();
  assert.equal(totals().played, 0);
});

test("version 1 statistics are read and added to", () => {
  storage.items.set(STATISTICS_KEY, read("statistics-v1.json"));
  win();
  assert.deepEqual([totals().played, totals().won, totals().cardsHome], [2, 1, 130]);
  assert.equal(readStatistics().statistics.recent[1].deal, "7");
});

test("damaged statistics start again, a newer version's are left, and the game is spared", () => {
  storage.items.set(STATISTICS_KEY, '{"version":1,"totals":{"played":"x"},"recent":[]}');
  win();
  assert.deepEqual([totals().played, tab.told.length], [1, 1]);
  assert.match(tab.told[0], /statistics were damaged/);
  storage.items.set(STATISTICS_KEY, '{"version":2}');
  win();
  assert.equal(storage.items.get(STATISTICS_KEY), '{"version":2}');
  assert.match(tab.told[1], /newer version/);
  assert.equal(JSON.parse(storage.items.get(SAVE_KEY)).status, "won");
});
