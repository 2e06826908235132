import assert from "node:assert/strict";
import { test } from "node:test";
import {
  extent,
  nearest,
  scale,
  spread,
  ticks,
} from "../../../frontend/static/js/site/chart-plot.js";

test("ticks are round and lie on the axis", () => {
  assert.deepEqual(ticks(0, 104, 5, true), [0, 50, 100]);
  assert.deepEqual(ticks(1487, 1532, 5, true), [1490, 1500, 1510, 1520, 1530]);
  assert.deepEqual(ticks(0, 0.3, 3, false), [0, 0.1, 0.2, 0.3]);
  assert.deepEqual(ticks(-7, 7, 3, true), [-5, 0, 5]);
});

test("a count has no fractional ticks", () => {
  assert.deepEqual(ticks(0, 2, 10, true), [0, 1, 2]);
});

test("an axis has length with one value or none", () => {
  assert.deepEqual(extent([], {}), [0, 1]);
  assert.deepEqual(extent([5], {}), [5, 6]);
  assert.deepEqual(extent([9, 3], { min: 0 }), [0, 9]);
});

test("a scale can run backwards, as y does", () => {
  assert.equal(scale([0, 10], [200, 0])(2), 160);
});

test("the nearest point", () => {
  assert.deepEqual(
    [-5, 14, 16, 99].map((x) => nearest([0, 10, 20], x)),
    [0, 1, 2, 2],
  );
});

test("neighbouring pins move apart, and stay inside the picture", () => {
  assert.deepEqual(spread([50, 52, 53, 200], 290), [50, 69, 88, 200]);
  assert.deepEqual(spread([100, 280, 284], 290), [100, 271, 290]);
});
