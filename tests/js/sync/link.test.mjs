import assert from "node:assert/strict";
import test from "node:test";
import { FINAL_CLOSES, Link, retryDelay } from "../../../frontend/static/js/sync/link.js";
import { FakeSocket, fakeBrowser, lastSocket } from "./fakes.mjs";

function connected(t) {
  fakeBrowser(t);
  const events = [];
  const link = new Link("/ws/feed", {
    onMessage: ({ type }, first) => events.push(first ? `first ${type}` : type),
    onDown: () => events.push("down"),
    onEnd: (code) => events.push(code),
  });
  lastSocket().deliver({ type: "state" });
  return { link, events, tick: (ms) => t.mock.timers.tick(ms) };
}

test("a secure page opens a secure socket", (t) => {
  connected(t);
  assert.equal(lastSocket().url, "wss://cards.example/ws/feed");
});

test("a quiet link is pinged, and kept while it answers", (t) => {
  const { events, tick } = connected(t);
  tick(10_000);
  assert.deepEqual(lastSocket().sent, [{ type: "ping" }]);
  lastSocket().deliver({ type: "pong" });
  tick(9_000);
  assert.deepEqual(events, ["first state", "pong"]);
});

test("an unanswered ping means a dead link, which is never heard from again", (t) => {
  const { link, events, tick } = connected(t);
  const dead = lastSocket();
  tick(10_000);
  tick(5_000);
  dead.deliver({ type: "late" });
  assert.equal(link.send({}), false);
  tick(500);
  lastSocket().deliver({ type: "state" });
  assert.ok(dead.closed);
  assert.deepEqual(events, ["first state", "down", "first state"]);
});

test("sending more does not put off noticing that nothing comes back", (t) => {
  const { link, events, tick } = connected(t);
  for (let second = 0; second < 5; second++) {
    link.send({ type: "move" });
    tick(1_000);
  }
  assert.equal(events.at(-1), "down");
});

test("a connection that is never greeted is given up", (t) => {
  const { link, events, tick } = connected(t);
  link.reconnect();
  tick(500);
  tick(15_000);
  assert.deepEqual(events, ["first state", "down", "down"]);
});

test("waits double up to ten seconds, and half of each is random", (t) => {
  const random = t.mock.method(Math, "random", () => 1);
  assert.deepEqual(
    [0, 1, 2, 5, 2000].map((n) => retryDelay(n)),
    [500, 1000, 2000, 10_000, 10_000],
  );
  random.mock.mockImplementation(() => 0);
  assert.deepEqual(
    [0, 5].map((n) => retryDelay(n)),
    [250, 5000],
  );
});

test("a server that greets and hangs up is tried less and less often", (t) => {
  const { tick } = connected(t);
  for (let step = 0; step < 200; step++) {
    if (!lastSocket().closed) {
      lastSocket().deliver({ type: lastSocket() === FakeSocket.all[0] ? "pong" : "state" });
      lastSocket().drop();
    }
    tick(100);
  }
  assert.ok(FakeSocket.all.length <= 9, `${FakeSocket.all.length} tries in 20 seconds`);
});

for (const [target, name] of [
  ["document", "visibilitychange"],
  ["window", "online"],
  ["window", "pageshow"],
]) {
  test(`${name} checks a live link, and skips the wait of a dead one`, (t) => {
    connected(t);
    globalThis[target].dispatchEvent(new Event(name));
    assert.deepEqual(lastSocket().sent, [{ type: "ping" }]);
    lastSocket().drop();
    globalThis[target].dispatchEvent(new Event(name));
    assert.equal(FakeSocket.all.length, 2);
  });
}

test("a link that has slept through its heartbeats is replaced at once", (t) => {
  const { events } = connected(t);
  t.mock.method(Date, "now", () => 60_000);
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual([events.at(-1), FakeSocket.all.length], ["down", 2]);
});

for (const code of Object.values(FINAL_CLOSES)) {
  test(`close code ${code} is final`, (t) => {
    const { link, events, tick } = connected(t);
    lastSocket().drop(code);
    tick(60_000);
    link.wake();
    assert.deepEqual(events, ["first state", code]);
    assert.equal(FakeSocket.all.length, 1);
  });
}

test("a player whose clock is running never waits more than two seconds to try again", (t) => {
  fakeBrowser(t);
  const link = new Link("/ws/game", { onMessage() {}, isUrgent: () => true });
  for (let tries = 1; tries < 10; tries++) {
    assert.equal(FakeSocket.all.length, tries);
    lastSocket().drop();
    t.mock.timers.tick(2_000);
  }
  link.close();
});
