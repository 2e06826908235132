import assert from "node:assert/strict";
import { test } from "node:test";
import { formatClock, ordinal } from "../../../frontend/static/js/site/format.js";

test("a clock shows hours only when there are some", () => {
  const shown = [-1, 0, 59.9, 75, 3600, 90_061].map(formatClock);
  assert.deepEqual(shown, ["0:00", "0:00", "0:59", "1:15", "1:00:00", "25:01:01"]);
});

test("ordinals", () => {
  const shown = [1, 2, 3, 4, 10, 11, 12, 13, 21, 112, 1002].map(ordinal).join(" ");
  assert.equal(shown, "1st 2nd 3rd 4th 10th 11th 12th 13th 21st 112th 1,002nd");
});
