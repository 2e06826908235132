import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { everyTick } from "../../../frontend/static/js/contests/clock.js";

test("a task runs at once and then at each tick, and may stop itself even the first time", async () => {
  for (const wanted of [1, 2]) {
    const ticking = new AbortController();
    let runs = 0;
    everyTick(() => ++runs === wanted && ticking.abort(), ticking.signal);
    assert.equal(runs, 1);
    await setTimeout(700);
    assert.equal(runs, wanted);
  }
});
