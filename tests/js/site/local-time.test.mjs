import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMoment } from "../../../frontend/static/js/site/local-time.js";

process.env.TZ = "America/Los_Angeles";

test("a moment is named by the reader's own calendar", () => {
  const now = new Date("2026-05-04T01:00Z"); // Sunday, 18:00
  const shown = (moment) => formatMoment(moment, now);
  assert.equal(shown("2026-05-04T02:00Z"), "today at 19:00");
  assert.equal(shown("2026-05-04T09:00Z"), "tomorrow at 02:00");
  assert.equal(shown("2026-05-03T06:59Z"), "yesterday at 23:59");
  assert.match(shown("2026-05-05T07:00Z"), /^Tuesday,? 5 May at 00:00$/);
  assert.match(shown("2027-05-04T02:00Z"), /^Monday,? 3 May 2027 at 19:00$/);
});

test("a day of 23 or 25 hours is still one day", () => {
  const [spring, autumn] = [new Date("2026-03-08T07:59Z"), new Date("2026-11-01T07:00Z")];
  assert.match(formatMoment("2026-03-09T07:00Z", spring), /^Monday/);
  assert.equal(formatMoment("2026-11-02T07:59Z", autumn), "today at 23:59");
});
