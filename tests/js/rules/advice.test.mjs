import assert from "node:assert/strict";
import { test } from "node:test";
import {
  findFinish,
  isDeadEnd,
  isStuck,
  losesLastAce,
} from "../../../frontend/static/js/rules/advice.js";
import { play, positionFrom } from "../../../frontend/static/js/rules/position.js";
import { cardsHome, predict } from "../../../frontend/static/js/rules/view.js";

/** A run from King to Ace; `suits` gives the Ace's suit, then the other colour's. */
const run = (suits) => [..."KQJT98765432A"].map((rank, index) => rank + suits[index % 2]).join(" ");
const upward = (suits) => run(suits).split(" ").reverse().join(" ");
const ask = (question, layout, ...rest) => {
  const { view, rules } = positionFrom(layout);
  return question(view, rules, ...rest);
};

test("standard: only the second Ace of a suit, with its foundation empty, is the last", () => {
  const loses = (layout) => ask(losesLastAce, { columns: [run("CH")], ...layout }, "t1-s");
  assert.equal(loses({}), null);
  assert.equal(loses({ sequences: [run("SH")] }), null);
  assert.equal(loses({ foundations: ["AC"] }), null);
  assert.equal(loses({ sequences: [run("CD")] }), "AC");
});

test("classic: two Aces of each colour must stay, of either suit", () => {
  const loses = (layout) =>
    ask(losesLastAce, { columns: [run("CH")], rules: "classic-1", ...layout }, "t1-s");
  assert.equal(loses({ sequences: [run("CD")] }), null);
  assert.equal(loses({ sequences: [run("CD")], foundations: ["AS"] }), null);
  assert.equal(loses({ sequences: [run("SD"), run("SH")] }), "AC");
  assert.equal(loses({ sequences: [run("SD"), run("SH")], foundations: ["", "AC"] }), "AC");
});

test("no other move, and no illegal one, loses an Ace", () => {
  const layout = { columns: [run("CH"), "2H AC"], sequences: [run("CD")] };
  for (const move of ["t1-f1", "t1-t3", "t2-s", "deal"]) {
    assert.equal(ask(losesLastAce, layout, move), null);
  }
});

test("stuck means that no move is legal", () => {
  assert.equal(ask(isStuck, { columns: ["9C | 5H", "5D"] }), true);
  assert.equal(ask(isStuck, { columns: ["9C | 5H", "5D"], stock: "2C" }), false);
  assert.equal(ask(isStuck, { columns: ["6S 5H", "6C"] }), false);
});

test("nothing is claimed while a turned card is still unknown", () => {
  const { view, rules } = positionFrom({ columns: ["AC | 5H", "6C"] });
  const turning = predict(view, "t1-t2", rules).view;
  assert.deepEqual(turning.legal, []);
  assert.deepEqual([isStuck(turning, rules), isDeadEnd(turning, rules)], [false, false]);
  assert.equal(findFinish(turning, rules), null);
});

test("a dead end is one where every series of moves only shuffles cards", () => {
  assert.equal(ask(isDeadEnd, { columns: ["9C | 6S 5H", "9D | 6C", "KH"] }), true);
  assert.equal(ask(isDeadEnd, { columns: ["AC 6S 5H", "6C", "7D"] }), false);
  assert.equal(ask(isDeadEnd, { columns: ["9C | 5H", "6S 5D", "9D 6C"] }), false);
});

test("a won game is neither stuck nor a dead end", () => {
  const suits = ["CH", "SD", "HC", "DS"];
  const won = { columns: [], foundations: suits.map(upward), sequences: suits.map(run) };
  assert.deepEqual(
    [ask(isStuck, won), ask(isDeadEnd, won), ask(findFinish, won)],
    [false, false, null],
  );
});

for (const rules of ["standard-1", "classic-1"]) {
  test(`${rules}: the finish wins, though sending off the first runs would lose`, () => {
    const columns = ["CH", "CH", "SD", "SD", "HC", "HC", "DS", "DS"].map(run);
    const start = positionFrom({ columns, rules });
    assert.equal(cardsHome(findFinish(start.view, rules).reduce(play, start).view), 104);
  });
}

test("no finish is offered with a card unseen, or with the last Ace gone", () => {
  const rest = {
    foundations: ["CH", "SD", "HC"].map(upward),
    sequences: ["CH", "SD", "HC", "DS"].map(run),
  };
  assert.equal(ask(findFinish, { ...rest, columns: [run("DS")] }).length, 13);
  assert.equal(ask(findFinish, { ...rest, columns: [run("DS").replace(" ", " | ")] }), null);
  assert.equal(ask(findFinish, { ...rest, columns: [run("DS").slice(3)], stock: "KD" }), null);
  const columns = ["SD", "SD", "HC", "HC", "DS", "DS"].map(run);
  assert.equal(ask(findFinish, { columns, sequences: [run("CH"), run("CH")] }), null);
});
