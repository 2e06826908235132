import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { OnlineSession } from "../../../frontend/static/js/sync/online-session.js";
import { MAX_AGE_DAYS, MAX_QUEUES } from "../../../frontend/static/js/sync/outbox.js";
import { untilSaved } from "../../../frontend/static/js/table/session.js";
import { FakeServer, fakeBrowser, lastSocket } from "./fakes.mjs";

let server;
let storage;
beforeEach(() => {
  server = new FakeServer();
});

const stored = () => server.log.map(({ type, move }) => move ?? type);

/** A page that has loaded, and not yet heard from the server. */
function load(id = "g") {
  const session = new OnlineSession({ id, rules: "standard-1", ranked: false });
  const page = { session, socket: lastSocket(), told: [] };
  session.subscribe(({ message }) => message && page.told.push(message));
  page.greet = () => {
    if (page.socket.closed) {
      window.dispatchEvent(new Event("online"));
      page.socket = lastSocket();
    }
    page.socket.deliver(server.report());
    return page;
  };
  page.connect = () => {
    page.greet();
    while (page.socket.sent.length > 0) server.serve(page.socket);
    return page;
  };
  page.play = (moves) => {
    for (const move of moves.split(" ")) move === "undo" ? session.undo() : session.play(move);
    return page;
  };
  return page;
}

/** Plays into a dead link, and goes away. Returns what it tried to send. */
function leaveUnsent(moves, id = "g") {
  const { session, socket } = load(id).greet().play(moves);
  session.close();
  return socket.sent;
}

function playElsewhere(move) {
  const [seq, after] = [server.log.length + 1, server.log.at(-1)?.id];
  server.answer({ type: "move", move, seq, id: `elsewhere-${seq}`, after });
}

test("unsent moves outlive any number of reloads, and are then played once", (t) => {
  storage = fakeBrowser(t);
  leaveUnsent("t5-t6 deal undo t7-t8");
  load().session.close();
  load().greet().session.close();
  const page = load().greet();
  assert.deepEqual([page.session.snapshot.moves, page.session.snapshot.pending], [3, 4]);
  page.play("undo undo").connect();
  assert.deepEqual(stored(), ["t5-t6", "deal", "undo", "t7-t8", "undo", "undo"]);
  assert.deepEqual([page.told, page.session.snapshot.pending, storage.length], [[], 0, 0]);
});

test("a move whose answer was lost with the page is not played again", (t) => {
  fakeBrowser(t);
  server.answer(leaveUnsent("deal deal")[0]);
  assert.deepEqual([load().connect().told, stored()], [[], ["deal", "deal"]]);
});

for (const [arrived, told] of [
  [0, /so 3 moves made here were dropped/],
  [2, /so 1 move made here was dropped/],
  [3, /^$/],
]) {
  test(`if the game moved on after ${arrived} of 3 arrived, only the rest are dropped`, (t) => {
    storage = fakeBrowser(t);
    for (const action of leaveUnsent("t5-t6 t7-t8 t8-t9").slice(0, arrived)) server.answer(action);
    playElsewhere("deal");
    load().greet().session.close();
    const page = load().connect();
    assert.match(page.told.join(), told);
    assert.deepEqual(page.session.snapshot.view, server.position.view);
    assert.deepEqual([server.log.length, storage.length], [arrived + 1, 0]);
  });
}

test("a page that stayed open counts its dropped moves too, even with no storage", (t) => {
  fakeBrowser(t).state = "blocked";
  const page = load().greet().play("t5-t6 t7-t8 t8-t9");
  assert.equal(page.session.isKept, false);
  server.answer(page.socket.sent[0]);
  page.socket.drop();
  playElsewhere("deal");
  assert.match(page.connect().told.join(), /so 2 moves made here were dropped/);
});

test("moves that come after the deadline, or are refused, are counted", (t) => {
  fakeBrowser(t);
  leaveUnsent("deal deal");
  const page = load().greet();
  page.socket.deliver(server.refusal(page.socket.sent[0], "unavailable", "Not now."));
  assert.match(page.told.join(), /^Not now.*so 2 moves/);
  leaveUnsent("deal deal deal");
  server.log.push({ type: "close" });
  server.status = "closed";
  assert.match(load().connect().told.join(), /game ended before.*so 3 moves/);
});

test("two tabs keep their own moves; the later line is played and the other counted", (t) => {
  storage = fakeBrowser(t);
  const tabs = [load().greet(), load().greet()];
  tabs[0].play("deal deal").session.close();
  t.mock.timers.tick(1000);
  tabs[1].play("t5-t6").session.close();
  assert.match(load().connect().told.join(), /so 2 moves/);
  assert.deepEqual([stored(), storage.length], [["t5-t6"], 0]);
});

test("a tab sends the moves of one that is offline, which then has nothing to report", (t) => {
  storage = fakeBrowser(t);
  const [first, second] = [load().greet(), load().greet()];
  first.play("t5-t6 t7-t8");
  second.socket.drop();
  second.connect().play("deal").connect();
  first.socket.drop();
  first.connect();
  assert.deepEqual(stored(), ["t5-t6", "t7-t8", "deal"]);
  assert.deepEqual([first.told, second.told, storage.length], [[], [], 0]);
});

test("moves wait through a sign-out and another account's games, but not for a deleted game", (t) => {
  storage = fakeBrowser(t);
  for (const code of [4401, 4403, 4429]) load().greet().play("deal").socket.drop(code);
  assert.deepEqual(load("theirs").greet().socket.sent, []);
  load().connect();
  assert.deepEqual(stored(), ["deal", "deal", "deal"]);
  leaveUnsent("deal");
  load().socket.drop(4404);
  assert.equal(storage.length, 0);
});

test("full storage keeps what it has, and the next move tries again", (t) => {
  storage = fakeBrowser(t);
  const page = load().greet().play("t5-t6");
  storage.state = "full";
  assert.equal(page.play("t7-t8").session.isKept, false);
  storage.state = "working";
  assert.equal(page.play("deal").session.isKept, true);
  load().connect();
  assert.deepEqual(stored(), ["t5-t6", "t7-t8", "deal"]);
});

test("a damaged queue is removed, and an impossible one is dropped", (t) => {
  storage = fakeBrowser(t);
  leaveUnsent("t5-t6");
  for (const [key, text] of storage.items) storage.items.set(key, text.replace("t5-t6", "t1-t10"));
  storage.items.set("rouge-noir.unsent.g.cut", '{"version":1,"sav');
  assert.match(load().connect().told.join(), /1 move made here was dropped/);
  assert.deepEqual([stored(), storage.length], [[], 0]);
});

test("old queues do not pile up, but that of the game being opened is always tried", (t) => {
  storage = fakeBrowser(t);
  for (let game = 0; game < 2 * MAX_QUEUES; game++) {
    leaveUnsent("deal", `game${game}`);
    t.mock.timers.tick(1000);
  }
  load().session.close();
  assert.equal(storage.length, MAX_QUEUES);
  t.mock.timers.tick(MAX_AGE_DAYS * 86_400_000);
  load(`game${MAX_QUEUES}`).connect();
  assert.deepEqual([stored(), storage.length], [["deal"], 0]);
});

test("an export waits for moves left by an earlier page, or says that it cannot", async (t) => {
  fakeBrowser(t);
  leaveUnsent("t5-t6 deal");
  const page = load();
  const early = untilSaved(page.session, "record");
  page.socket.drop();
  t.mock.timers.tick(20);
  await assert.rejects(early, /The record would miss 2 unsent moves/);
  const later = untilSaved(page.greet().session, "record").then(stored);
  page.connect();
  t.mock.timers.tick(20);
  assert.deepEqual(await later, ["t5-t6", "deal"]);
});
