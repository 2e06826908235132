/** A browser with no page, and a server that keeps to the protocol, for sockets under test. */

import { deal, play } from "../../../frontend/static/js/rules/position.js";
import { freshStorage } from "../storage.mjs";

export class FakeSocket {
  static all = [];
  sent = [];
  closed = false;

  constructor(url) {
    this.url = url;
    FakeSocket.all.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.closed = true;
  }
  deliver(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  drop(code = 1006) {
    this.closed = true;
    this.onclose?.({ code });
  }
}

export const lastSocket = () => FakeSocket.all.at(-1);

export function fakeBrowser(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  FakeSocket.all = [];
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    location: { href: "https://cards.example/games/g" },
    document: Object.assign(new EventTarget(), { documentElement: { dataset: {} } }),
    window: new EventTarget(),
  });
  return freshStorage();
}

export class FakeServer {
  log = [];
  status = "playing";
  clockRunsFor = null;

  constructor(number = "1") {
    this.positions = [deal(number)];
  }

  get position() {
    return this.positions.at(-1);
  }

  report(extra = {}) {
    return {
      type: "state",
      seq: this.log.length,
      status: this.status,
      view: this.position.view,
      can_undo: this.positions.length > 1 && this.status === "playing",
      moves: this.log.filter(({ type }) => type === "move").length,
      seconds: 0,
      clock_runs_for: this.status === "playing" ? this.clockRunsFor : 0,
      last: this.position.last,
      last_id: this.log.at(-1)?.id ?? null,
      ...extra,
    };
  }

  refusal({ id }, code, message = code) {
    return this.report({ type: "refused", id, code, message });
  }

  answer(action) {
    const { type, seq, id, after } = action;
    if (type === "ping") return { type: "pong", seq: this.log.length };
    if (this.log[seq - 1]?.id === id) return this.report({ id });
    if (seq !== this.log.length + 1 || after !== this.log.at(-1)?.id) {
      return this.refusal(action, "stale");
    }
    if (type === "move") this.positions.push(play(this.position, action.move));
    else if (type === "undo") this.positions.pop();
    else this.status = "resigned";
    this.log.push(action);
    return this.report({ id });
  }

  /** Answer all that a socket has sent. */
  serve(socket) {
    for (const message of socket.sent.splice(0)) socket.deliver(this.answer(message));
  }
}
