import assert from "node:assert/strict";
import { test } from "node:test";
import { positionFrom } from "../../../frontend/static/js/rules/position.js";
import { sceneOf, whyNot } from "../../../frontend/static/js/rules/scene.js";
import { predict, unplay } from "../../../frontend/static/js/rules/view.js";

const RULES = "standard-1";
const viewOf = (columns, rest) => positionFrom({ columns, ...rest }).view;
const movesThatAre = (flag, view, context) =>
  sceneOf(view, RULES, context)
    .options.filter((option) => option[flag])
    .map(({ move }) => move);

test("a tap plays a card only when there is no choice to make", () => {
  const obvious = (...layout) => movesThatAre("obvious", viewOf(...layout));
  assert.deepEqual(obvious(["7H", "8S"]), ["t1-t2"]);
  assert.deepEqual(obvious(["7H", "8S", "8C"]), []);
  assert.deepEqual(obvious(["AH"]), []);
  assert.deepEqual(obvious(["AH", "2S"]), []);
  assert.deepEqual(obvious(["5C | KH"]), ["t1-t2"]);
  assert.deepEqual(obvious(["KH"]), []);
  assert.deepEqual(obvious(["8C 7H", "8S", "9D"]), ["t1-t2", "t1-t3", "t2-t3"]);
});

test("in ranked play a move that reveals a card is final, and takes more than a tap", () => {
  const view = viewOf(["2C | 7H", "8S", "4D", "5C"], { stock: "KD" });
  assert.deepEqual(movesThatAre("final", view), []);
  assert.deepEqual(movesThatAre("final", view, { ranked: true }), ["deal", "t1-t2"]);
  assert.deepEqual(movesThatAre("obvious", view, { ranked: true }), ["t3-t4"]);
});

test("a refused gesture speaks of the card that the player holds", () => {
  const view = viewOf(["2C | QD 9S 8H 7C", "9C", "5D", "AS"]);
  const why = (from, count, to) => whyNot(view, RULES, { from, count, to });
  assert.equal(why("t1", 2, "t2"), null);
  assert.equal(why("t1", 1, "t2"), "The 7♣ needs a red 8.");
  assert.equal(why("t1", 3, "t3"), "The 9♠ needs a red 10.");
  assert.equal(why("t1", 1, "t4"), "Nothing can be built on an Ace.");
  assert.equal(why("t1", 2, "t5"), "Only a King can fill an empty column.");
  assert.equal(why("t1", 2, "f1"), "An upward foundation takes one card at a time.");
  assert.equal(why("t4", 1, "f1"), "That foundation needs the A♣, not the A♠.");
  assert.equal(why("t3", 1, null), "The 5♦ has nowhere to go.");
  assert.match(why("t1", 4, "t2"), /^The Q♦ is covered/);
  assert.match(why("t1", 5, "t2"), /^A face-down card/);
  assert.match(why("t1", 3, "s"), /This run has 3 of the 13 cards/);
  assert.equal(why("t5", 1, "t1"), "Column 5 is empty.");
  assert.equal(why("f1", 1, "t1"), "Cards on a foundation stay there.");
  assert.equal(why("stock", 1, null), "The stock is empty, and there is no redeal.");
});

test("a card that is only predicted can neither move nor be built on", () => {
  const before = viewOf(["AC | 7H", "8S", "AD"], { stock: "2C 3C" });
  const { view, step } = predict(before, "t1-t2", RULES);
  assert.deepEqual(view.columns[0], { down: 0, up: ["??"] });
  assert.deepEqual(view.legal, ["deal", "t3-f4"]);
  assert.match(whyNot(view, RULES, "t1-f1"), /still turning over/);
  assert.match(whyNot(view, RULES, "t3-t1"), /still turning over/);
  assert.deepEqual(step, { move: "t1-t2", count: 1, turned: true });
  assert.deepEqual(unplay(view, step, RULES).columns[0], { down: 1, up: ["7H"] });
});
