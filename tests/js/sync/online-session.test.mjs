import assert from "node:assert/strict";
import test from "node:test";
import { MAX_PENDING, OnlineSession } from "../../../frontend/static/js/sync/online-session.js";
import { FakeServer, FakeSocket, fakeBrowser, lastSocket } from "./fakes.mjs";

function seated(t, { limitedUndo = false, greeting = {} } = {}) {
  fakeBrowser(t);
  const server = new FakeServer();
  const session = new OnlineSession({ id: "g", rules: "standard-1", ranked: false, limitedUndo });
  const events = [];
  lastSocket().deliver(server.report(greeting));
  session.subscribe((event) => events.push(event.cause ?? `${event.type}: ${event.message}`));
  const comeBack = () => {
    window.dispatchEvent(new Event("online"));
    lastSocket().deliver(server.report());
  };
  return { server, session, events, comeBack };
}

const topOfFirstColumn = ({ snapshot }) => snapshot.view.columns[0].up.at(-1);
const rival = (server, move) =>
  server.answer({ type: "move", move, seq: 1 + server.log.length, id: "rival" });

test("moves show at once, chained, and the server names the new cards", (t) => {
  const { server, session, events } = seated(t);
  session.play("deal");
  session.play("deal");
  const [first, second] = lastSocket().sent;
  assert.deepEqual([first.seq, second.seq, second.after], [1, 2, first.id]);
  assert.deepEqual([session.snapshot.pending, session.snapshot.moves], [2, 2]);
  assert.equal(topOfFirstColumn(session), "??");
  server.serve(lastSocket());
  assert.deepEqual(session.snapshot.view, server.position.view);
  assert.deepEqual(events, ["move", "move", "reveal", "reveal"]);
});

test("an illegal move is refused with its reason, and never sent", (t) => {
  const { session, events } = seated(t);
  session.play("t1-t10");
  assert.deepEqual(events, ["refused: Only a King can fill an empty column."]);
  assert.deepEqual(lastSocket().sent, []);
});

test("a refusal rolls back all that followed, and is reported once", (t) => {
  const { server, session, events } = seated(t);
  session.play("deal");
  session.play("deal");
  lastSocket().deliver(server.refusal(lastSocket().sent.shift(), "unavailable", "Not now."));
  assert.equal(session.snapshot.view.stock, 67);
  session.play("t5-t6");
  server.serve(lastSocket());
  assert.deepEqual(
    events.filter((event) => event.includes(":")),
    ["refused: Not now."],
  );
  assert.equal(session.snapshot.last.move, "t5-t6");
});

test("a move whose answer was lost is not played twice, and an unsent one is resent", (t) => {
  const { server, session, comeBack } = seated(t);
  session.play("deal");
  server.answer(lastSocket().sent[0]);
  lastSocket().drop();
  session.play("deal");
  assert.equal(session.snapshot.connection, "offline");
  comeBack();
  assert.equal(lastSocket().sent.length, 1);
  server.serve(lastSocket());
  assert.deepEqual([session.snapshot.view.stock, session.snapshot.pending], [47, 0]);
});

test("losing the race to another tab drops the queue and says so", (t) => {
  const { server, session, events } = seated(t);
  session.play("deal");
  session.play("deal");
  lastSocket().deliver(rival(server, "t5-t6"));
  server.serve(lastSocket());
  assert.deepEqual(session.snapshot.view, server.position.view);
  assert.equal(server.log.length, 1);
  assert.equal(
    events.filter((event) => event.includes("another tab or device, so 2 moves")).length,
    1,
  );
});

test("a lower seq is ignored, unless a new connection starts with it", (t) => {
  const { server, session } = seated(t);
  const opening = server.report();
  lastSocket().deliver(rival(server, "deal"));
  lastSocket().deliver(opening);
  assert.equal(session.snapshot.view.stock, 57);
  lastSocket().drop();
  window.dispatchEvent(new Event("online"));
  lastSocket().deliver(opening);
  assert.equal(session.snapshot.view.stock, 67);
});

test("a heartbeat that shows a missed state takes the board offline until it has caught up", (t) => {
  const { server, session, comeBack } = seated(t);
  rival(server, "deal");
  lastSocket().deliver(server.answer({ type: "ping" }));
  assert.equal(session.snapshot.connection, "offline");
  comeBack();
  assert.deepEqual([session.snapshot.connection, session.snapshot.view.stock], ["online", 57]);
});

test("where undo is limited a deal cannot be undone, even before the server answers", (t) => {
  const { session } = seated(t, { limitedUndo: true });
  session.play("deal");
  assert.equal(session.snapshot.canUndo, false);
});

test("only the server ends a game, and the clock stops with it", (t) => {
  const { server, session, events } = seated(t);
  t.mock.timers.tick(3_000);
  assert.equal(session.seconds(), 3);
  session.resign();
  session.play("deal");
  assert.equal(session.snapshot.status, "playing");
  lastSocket().deliver({ ...server.answer(lastSocket().sent[0]), seconds: 3 });
  t.mock.timers.tick(4_000);
  assert.deepEqual([session.snapshot.status, session.seconds()], ["resigned", 3]);
  assert.deepEqual(events, ["connection", "refused: You have ended this game.", "end"]);
});

test("an idle clock runs only as long as the server's does", (t) => {
  const { session } = seated(t, { greeting: { seconds: 10, clock_runs_for: 2 } });
  t.mock.timers.tick(5_000);
  assert.equal(session.seconds(), 12);
});

test("neither a late report nor the device's time puts the clock back", (t) => {
  const { server, session } = seated(t);
  t.mock.timers.tick(3_000);
  assert.equal(session.seconds(), 3);
  lastSocket().deliver(server.report({ seconds: 2.5 }));
  assert.equal(session.seconds(), 3);
  t.mock.timers.tick(1_000);
  assert.equal(session.seconds(), 3.5);
  t.mock.timers.setTime(0);
  assert.equal(session.seconds(), 3.5);
});

test("a practice clock starts when the server has the first move", (t) => {
  const { server, session, comeBack } = seated(t, { greeting: { clock_runs_for: 0 } });
  lastSocket().drop();
  session.play("deal");
  t.mock.timers.tick(400);
  assert.equal(session.seconds(), 0);
  server.clockRunsFor = 300;
  comeBack();
  server.serve(lastSocket());
  t.mock.timers.setTime(Date.now() + 1_000_000);
  assert.equal(session.seconds(), 300);
});

test("Redo lasts until the game takes another path", (t) => {
  const { server, session } = seated(t);
  session.play("t5-t6");
  session.undo();
  server.serve(lastSocket());
  assert.equal(session.snapshot.redo, "t5-t6");
  lastSocket().deliver(server.answer({ ...server.log[0], seq: 3, after: server.log[1].id }));
  assert.equal(session.snapshot.redo, null);
});

test("a waiting game has no view until it opens", (t) => {
  const { server, session, events } = seated(t, { greeting: { status: "waiting", view: null } });
  session.play("deal");
  lastSocket().deliver(server.report());
  assert.deepEqual(events, ["refused: The game has not started yet.", "sync"]);
  assert.equal(session.snapshot.view.stock, 67);
});

test("signing out takes back what neither the server nor storage has", (t) => {
  const { session, events } = seated(t);
  localStorage.state = "full";
  session.play("deal");
  lastSocket().drop(4401);
  const { view, pending, connection } = session.snapshot;
  assert.deepEqual([view.stock, pending, connection, session.ending.code], [67, 0, "ended", 4401]);
  assert.match(events.at(-1), /not saved/);
});

test("being turned away is not taken for a connection", (t) => {
  const { session } = seated(t);
  lastSocket().drop();
  window.dispatchEvent(new Event("online"));
  lastSocket().deliver({ type: "refused", code: "forbidden", message: "Not yours." });
  assert.deepEqual([session.snapshot.connection, session.snapshot.view.stock], ["offline", 67]);
  lastSocket().drop(4403);
  assert.deepEqual(session.ending, { code: 4403, reason: "Not yours." });
});

test("the queue has a limit", (t) => {
  const { session, events } = seated(t);
  lastSocket().drop();
  for (let pair = 0; pair <= MAX_PENDING / 2; pair++) {
    session.play("deal");
    session.undo();
  }
  assert.equal(session.snapshot.pending, MAX_PENDING);
  assert.match(events.at(-1), /waiting to be saved/);
});

/** Two devices that reload, and a network that delays, drops and refuses at random. */
function storm(t, seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const server = new FakeServer(String(seed));
  const tabs = [0, 1].map((index) => ({ path: `/${seed}-${index}`, told: 0 }));
  function load(tab) {
    tab.session?.close();
    tab.session = new OnlineSession({ id: tab.path.slice(1), rules: "standard-1", ranked: false });
    tab.session.subscribe(({ message }) => (tab.told += message ? 1 : 0));
  }
  tabs.forEach(load);
  const socketsOf = ({ path }) => FakeSocket.all.filter(({ url }) => url.endsWith(path));
  /** What each action was meant to be played on, and whether its player has been told anything. */
  const meant = [];

  function handle(socket, mayRefuse) {
    socket.inbox ??= [server.report()];
    const action = socket.sent.shift();
    if (!action) return;
    const [length, before] = [server.log.length, server.position.view];
    const busy = mayRefuse && action.id && below(25) === 0;
    socket.inbox.push(busy ? server.refusal(action, "unavailable") : server.answer(action));
    if (server.log.length === length) return;
    const seen = meant.find(({ id }) => id === action.id)?.view;
    if (seen) assertAgrees(seen, before);
    for (const other of FakeSocket.all) if (other !== socket) other.inbox?.push(server.report());
  }

  function act(tab) {
    const { session } = tab;
    const { view, canUndo } = session.snapshot;
    if (!view) return;
    const socket = socketsOf(tab).at(-1);
    const sentBefore = socket.sent.length;
    if (canUndo && below(3) === 0) session.undo();
    else if (view.legal.length > 0) session.play(view.legal[below(view.legal.length)]);
    const id = socket.sent[sentBefore]?.id;
    if (id) meant.push({ id, view, tab, told: tab.told });
  }

  for (let step = 0; step < 400; step++) {
    const tab = tabs[below(5) === 0 ? 1 : 0];
    const sockets = socketsOf(tab);
    const [socket, roll] = [sockets.at(-1), below(100)];
    if (roll < 25) act(tab);
    else if (roll < 55) handle(socket, true);
    // A frame from a dead connection may still reach the server, late.
    else if (roll < 60) handle(sockets[below(sockets.length)], true);
    else if (roll < 92 && socket.inbox?.length) socket.deliver(socket.inbox.shift());
    else if (roll === 92) socket.drop();
    else if (roll === 93) load(tab);
    else if (roll > 92) t.mock.timers.tick(300);
  }

  window.dispatchEvent(new Event("online"));
  const live = tabs.map((tab) => socketsOf(tab).at(-1));
  while (live.some(({ sent, inbox }) => sent.length > 0 || inbox?.length !== 0)) {
    for (const socket of live) handle(socket, false);
    for (const socket of live) if (socket.inbox.length) socket.deliver(socket.inbox.shift());
  }

  const stored = new Set(server.log.map(({ id }) => id));
  assert.equal(stored.size, server.log.length, "an action was stored twice");
  for (const { id, tab, told } of meant) {
    assert.ok(stored.has(id) || tab.told > told, "a move was dropped in silence");
  }
  for (const { session } of tabs) {
    const { view, last, pending, connection } = session.snapshot;
    const truth = [server.position.view, server.position.last, 0, "online"];
    assert.deepEqual([view, last, pending, connection], truth, `seed ${seed}`);
    session.close();
  }
  return server.log.length;
}

/** Every card that the player knew is where the server has it. */
function assertAgrees(seen, actual) {
  const named = seen.columns.map(({ down, up }, column) => ({
    down,
    up: up.map((card, index) => (card === "??" ? actual.columns[column].up[index] : card)),
  }));
  assert.deepEqual(named, actual.columns, "a move was played on a board that its player never saw");
}

test("two devices on a bad network always end in step with the server", (t) => {
  fakeBrowser(t);
  let stored = 0;
  for (let seed = 1; seed <= 60; seed++) {
    FakeSocket.all = [];
    stored += storm(t, seed);
  }
  assert.ok(stored > 1000, `only ${stored} actions got through`);
});
