import assert from "node:assert/strict";
import { test } from "node:test";
import { track } from "../../../frontend/static/js/board/tracking.js";
import { deal, play } from "../../../frontend/static/js/rules/position.js";
import { predict } from "../../../frontend/static/js/rules/view.js";

const sizes = ({ moved, added, removed }) => [moved.length, added.length, removed.length];

test("only the cards of a move are seen to move: predicted, confirmed, undone or rolled back", () => {
  for (let number = 1; number <= 8; number += 1) {
    let position = deal(String(number));
    let { piles } = track({}, position.view);
    const follow = (view) => {
      const result = track(piles, view);
      piles = result.piles;
      assert.deepEqual(
        piles.t1.map(({ code }) => code),
        [...Array(view.columns[0].down).fill(null), ...view.columns[0].up],
      );
      return sizes(result);
    };
    for (let turn = 0; turn < 80 && position.view.legal.length; turn += 1) {
      const before = position.view;
      const move = before.legal[(turn * 7 + number) % before.legal.length];
      const { view: guess, step } = predict(before, move, "standard-1");
      position = play(position, move);
      const forward = move === "deal" ? [0, step.count, 0] : [step.count, 0, 0];
      const back = move === "deal" ? [0, 0, step.count] : forward;
      assert.deepEqual(follow(guess), forward);
      assert.deepEqual(follow(before), back);
      assert.deepEqual(follow(guess), forward);
      assert.deepEqual(follow(position.view), [0, 0, 0]);
      assert.deepEqual(follow(before), back);
      assert.deepEqual(follow(position.view), forward);
    }
  }
});

test("a leap to another deal ends with exactly that deal's cards", () => {
  const first = track({}, play(deal("1"), "deal").view);
  const view = deal("2").view;
  const { piles, added, removed } = track(first.piles, view);
  assert.equal(47 + added.length - removed.length, 37);
  view.columns.forEach(({ up }, index) => {
    assert.deepEqual(
      piles[`t${index + 1}`].flatMap(({ code }) => code ?? []),
      up,
    );
  });
});
