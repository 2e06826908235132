import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { lang: "fr" } };
globalThis.translations = {
  Deal: "Donne",
  "first day of a month\x041": "1er",
  "verb\x04Deal": "Distribuer",
  "%(count)s move by %(name)s": { one: "%(name)s : %(count)s coup", other: "%(count)s coups" },
  "ordinal: one\x04%(number)sst": "%(number)ser",
  "ordinal: other\x04%(number)sth": "%(number)se",
};
const { gettext, ngettext, pgettext } = await import("../../../frontend/static/js/words/i18n.js");
const format = await import("../../../frontend/static/js/site/format.js");

test("a context tells two meanings apart, and a missing message stays English", () => {
  const shown = [gettext("Deal"), pgettext("verb", "Deal"), pgettext("other", "Deal")];
  assert.deepEqual(shown, ["Donne", "Distribuer", "Deal"]);
});

test("plurals and their counts follow the language", () => {
  const moves = (count) =>
    ngettext("%(count)s move by %(name)s", "%(count)s moves", count, { name: "Zoé" });
  assert.deepEqual([0, 1200, 1e6].map(moves), [
    "Zoé : 0 coup",
    "1\u202f200 coups",
    "1\u202f000\u202f000 coups",
  ]);
  assert.equal(ngettext("A row", "%(count)s rows", 0), "0 rows");
});

test("a value is never read as a pattern", () => {
  assert.equal(gettext("%(a)s %(b)s%%", { a: "%(b)s $& %%", b: 0 }), "%(b)s $& %% 0%");
});

test("ordinals, lists and dates are the language's own", () => {
  assert.equal([1, 2, 21].map(format.ordinal).join(" "), "1er 2e 21e");
  assert.equal(format.formatList(["a", "b", "c"]), "a, b et c");
  assert.equal(
    format.formatDate("2026-05-03", { dateStyle: "long", timeZone: "UTC" }),
    "3 mai 2026",
  );
});

test("the first of a month takes its ordinal", () => {
  const shown = ["2021-05-01T01:01Z", "2021-05-21T01:01Z"].map((moment) =>
    format.formatDate(moment, { dateStyle: "long", timeZone: "UTC" }),
  );
  assert.deepEqual(shown, ["1er mai 2021", "21 mai 2021"]);
});
