import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMove } from "../../../frontend/static/js/rules/moves.js";
import { api } from "../../../frontend/static/js/site/api.js";
import { explain, PlayerError } from "../../../frontend/static/js/site/failures.js";

globalThis.document = { cookie: "" };
const setOnline = (onLine) =>
  Object.defineProperty(globalThis, "navigator", { value: { onLine }, configurable: true });

/** What a player is told when a request gets this answer. */
function toldOf(t, status, detail, headers = {}) {
  t.mock.method(globalThis, "fetch", async () => Response.json({ detail }, { status, headers }));
  return api("GET", "/games").catch(explain);
}

test("words written for a player are shown as they are", async (t) => {
  assert.deepEqual(explain(new PlayerError("Paste a record.")), { text: "Paste a record." });
  assert.throws(
    () => parseMove("t1-"),
    (error) => explain(error).text.startsWith("“t1-” is not a move"),
  );
  const told = await toldOf(t, 409, "This race is full.", { "X-For-Player": "1" });
  assert.deepEqual(told, { text: "This race is full." });
});

test("an answer's other words are never shown, whatever its status", async (t) => {
  for (const status of [400, 401, 403, 404, 405, 409, 413, 422, 429, 500, 502, 503]) {
    assert.doesNotMatch((await toldOf(t, status, "jargon")).text, /jargon|\d/);
  }
  assert.equal((await toldOf(t, 401, "Sign in, or send a valid API token.")).remedy, "sign-in");
});

test("a script's own error is never shown", () => {
  for (const thrown of [new TypeError("Failed to fetch"), new Error("x is null"), "oops", null]) {
    assert.deepEqual(explain(thrown), {
      text: "Something went wrong on this page.",
      remedy: "reload",
    });
  }
});

test("a failed import offers a reload in every browser, unless that would lose the page", () => {
  for (const message of [
    "Failed to fetch dynamically imported module: https://cards.example/a.js",
    "error loading dynamically imported module: https://cards.example/a.js",
    "Importing a module script failed.",
  ]) {
    setOnline(true);
    assert.match(explain(new TypeError(message)).text, /may have been updated/);
    assert.equal(explain(new TypeError(message)).remedy, "reload");
    setOnline(false);
    assert.equal(explain(new TypeError(message)).remedy, undefined);
  }
});
