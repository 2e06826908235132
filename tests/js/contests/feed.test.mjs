import assert from "node:assert/strict";
import test from "node:test";
import { follow } from "../../../frontend/static/js/contests/feed.js";
import { fakeBrowser, lastSocket } from "../sync/fakes.mjs";

function listen(t) {
  fakeBrowser(t);
  const heard = { news: [], trouble: null, gone: null };
  const stop = follow("/ws/v1/races/r", {
    onNews: ({ type }) => heard.news.push(type),
    onTrouble: (text) => (heard.trouble = text),
    onGone: (text) => (heard.gone = text),
  });
  return { heard, stop };
}

for (const code of [4403, 4429]) {
  test(`a socket refused with ${code} gives the server's reason`, (t) => {
    const { heard } = listen(t);
    lastSocket().deliver({ type: "refused", message: "Too many pages." });
    lastSocket().drop(code);
    assert.match(heard.trouble, /^Too many pages\./);
  });
}

test("a socket closed for good with no reason still says so", (t) => {
  const { heard } = listen(t);
  lastSocket().drop(4403);
  assert.match(heard.trouble, /stopped updating/);
});

test("what does not exist is gone, with the reason", (t) => {
  const { heard } = listen(t);
  lastSocket().deliver({ type: "refused", message: "No such race." });
  lastSocket().drop(4404);
  assert.equal(heard.gone, "No such race.");
});

test("a lost connection is reported until news comes, and greetings are not news", (t) => {
  const { heard } = listen(t);
  for (const type of ["hello", "race", "pong", "race"]) lastSocket().deliver({ type });
  lastSocket().drop();
  t.mock.timers.tick(1500);
  lastSocket().deliver({ type: "hello", now: 1 });
  assert.match(heard.trouble, /connection is lost/);
  lastSocket().deliver({ type: "race" });
  assert.equal(heard.trouble, "");
  assert.deepEqual(heard.news, ["race", "race", "race"]);
});

test("a feed that was stopped reports nothing more", (t) => {
  const { heard, stop } = listen(t);
  lastSocket().drop();
  stop();
  t.mock.timers.tick(60_000);
  assert.equal(heard.trouble, null);
});
