/** A game kept by the server. Actions show at once, and are rolled back if it refuses them. */

import { whyNot } from "../rules/scene.js";
import { predict } from "../rules/view.js";
import { randomId } from "../site/slot.js";
import { BaseSession, isOver, isPlayable, undoneAfter, whyNotPlayable } from "../table/session.js";
import { gettext, ngettext } from "../words/i18n.js";
import { Backlog } from "./backlog.js";
import { enqueue, forecast, receive, standingAt } from "./ledger.js";
import { FINAL_CLOSES, Link } from "./link.js";
import { Outbox } from "./outbox.js";

/** @import {Cause, Snapshot, Step} from "../table/session.js" */
/** @import {Intent, Outcome, Report, Terms} from "./ledger.js" */

/** Resent together, this many stay inside the server's burst limit. */
export const MAX_PENDING = 200;

/** These come only after `askForResult`, and change nothing on the board. */
const NEWS = ["result", "leaderboard"];

/** Any other outcome puts a position from elsewhere on the board. @type {Partial<Record<Outcome, Cause>>} */
const CAUSES = { unchanged: "connection", confirmed: "reveal" };

export class OnlineSession extends BaseSession {
  /** @type {Snapshot} */
  snapshot;
  /** Why the server ended the connection for good, if it has. */
  ending = { code: 0, reason: "" };
  /** Is given the game's result, and what follows it. @type {(message: any) => void} */
  onNews = () => {};
  #terms;
  #link;
  #ledger = standingAt(null);
  /** @type {string[]} */
  #undone = [];
  #outbox;
  #backlog;
  /** Whether the queue has waited for a connection, so that the player may not see it refused. */
  #delayed = false;
  /** @type {Snapshot["connection"]} */
  #connection = "connecting";

  /** @param {Terms & {id: string}} game */
  constructor({ id, ...terms }) {
    super();
    this.#terms = terms;
    this.#outbox = new Outbox(id);
    this.#backlog = new Backlog(this.#outbox, (action) => this.#link.send(action), terms);
    this.snapshot = this.#look();
    this.#link = new Link(`/ws/v1/games/${id}`, {
      onMessage: (message, first) => {
        if (message.type === "pong") this.#compare(message.seq);
        else if (NEWS.includes(message.type)) this.onNews(message);
        else this.#receive(message, first);
      },
      // A ranked game's clock runs on while its player is away.
      isUrgent: () => terms.ranked && !isOver(this.snapshot),
      onDown: () => {
        this.#connection = "offline";
        this.#changed("connection");
      },
      onEnd: (code, reason) => this.#end(code, reason),
    });
  }

  /** Whether the pending actions would outlive this page. */
  get isKept() {
    return this.#outbox.isKept;
  }

  /** How many actions the server is known to have stored. */
  get seq() {
    return this.#ledger.confirmed?.seq ?? 0;
  }

  /** @param {string} move */
  play(move) {
    const { view, rules } = this.snapshot;
    if (!this.#mayAct() || !view) return;
    if (view.legal.includes(move)) {
      this.#undone = undoneAfter(this.#undone, move);
      this.#act({ type: "move", move }, "move", predict(view, move, rules).step);
    } else {
      this.refuse(whyNot(view, rules, move) ?? gettext("That move is not open."));
    }
  }

  undo() {
    if (!this.#mayAct()) return;
    const { canUndo, last } = this.snapshot;
    if (!canUndo) return this.refuse(gettext("There is no move that can be undone."));
    if (last) this.#undone.push(last.move);
    this.#act({ type: "undo" }, "undo");
  }

  resign() {
    if (this.#mayAct()) this.#act({ type: "resign" }, "connection");
  }

  askForResult() {
    this.#link.send({ type: "result" });
  }

  close() {
    this.#link.close();
    super.close();
  }

  #mayAct() {
    const obstacle = this.#obstacle();
    if (obstacle) this.refuse(obstacle);
    return !obstacle;
  }

  #obstacle() {
    const { pending } = this.snapshot;
    if (!isPlayable(this.snapshot)) return whyNotPlayable(this.snapshot);
    if (this.#ledger.queue.at(-1)?.action.type === "resign")
      return gettext("You have ended this game.");
    if (pending < MAX_PENDING) return null;
    return ngettext(
      "%(count)s move is waiting to be saved. Play on when the connection is back.",
      "%(count)s moves are waiting to be saved. Play on when the connection is back.",
      MAX_PENDING,
    );
  }

  /**
   * @param {Intent} intent
   * @param {Cause} cause
   * @param {Step} [step]
   */
  #act(intent, cause, step) {
    this.#ledger = enqueue(this.#ledger, intent, randomId(), step);
    this.#outbox.keep(this.#ledger.queue);
    this.#link.send(this.#ledger.queue[this.#ledger.queue.length - 1].action);
    this.#changed(cause);
  }

  /**
   * @param {Report} report
   * @param {boolean} greeting
   */
  #receive(report, greeting) {
    const [before, { queue }] = [this.snapshot, this.#ledger];
    const { ledger, outcome } = receive(this.#ledger, report, greeting);
    if (ledger.confirmed === report) {
      // The server times an action by its arrival, so one that is not sent yet moves no clock.
      this.clock.set(report.seconds, Date.now(), report.clock_runs_for ?? Infinity);
    }
    this.#connection = "online";
    if (greeting) {
      this.#backlog.refresh(outcome === "overtaken" ? queue : []);
      for (const { action } of ledger.queue) this.#link.send(action);
    }
    this.#backlog.hear(report);
    this.#ledger = this.#backlog.advance(ledger);
    this.#outbox.keep(this.#ledger.queue);

    const isExplained = outcome === "refused" && report.code !== "stale";
    const isDropped = isExplained ? this.#delayed : ["overtaken", "refused"].includes(outcome);
    // Over a connection that held, each stored action was confirmed before this report.
    const lost = (isDropped && !greeting ? queue.length : 0) + this.#backlog.takeLost();
    const resumed = this.#ledger.queue !== ledger.queue && this.#ledger.queue.length > 0;
    this.#delayed = this.#ledger.queue.length > 0 && (this.#delayed || greeting || resumed);

    const opened = before.status === "waiting" && report.status !== "waiting";
    const cause = opened || resumed ? "sync" : (CAUSES[outcome] ?? "sync");
    if (cause === "sync") this.#undone = [];
    this.snapshot = this.#look();
    const ended = before.status === "playing" && isOver(this.snapshot);
    this.emit({ type: "change", cause: ended ? "end" : cause });
    if (isExplained) this.refuse(describeRefusal(report));
    if (lost > 0) this.emit({ type: "notice", message: describeLoss(lost, report, isExplained) });
  }

  /**
   * A heartbeat that is ahead of all we sent means that a state was lost on its way here.
   * @param {number} seq
   */
  #compare(seq) {
    if (seq > this.seq + this.#ledger.queue.length) this.#link.reconnect();
  }

  /** @param {number} code @param {string} reason */
  #end(code, reason) {
    this.ending = { code, reason };
    this.#connection = "ended";
    if (code === FINAL_CLOSES.notFound) {
      this.#backlog.discard();
    } else if (this.isKept) {
      this.#changed("connection");
      return;
    }
    const unsaved = this.#ledger.queue.length > 0;
    this.#ledger = standingAt(this.#ledger.confirmed);
    this.#outbox.keep([]);
    this.#changed("sync");
    if (unsaved) this.refuse(gettext("The moves that were not saved have been taken back."));
  }

  #look() {
    const shown = forecast(this.#ledger, this.#terms);
    const pending = shown.pending + this.#backlog.size;
    const redo = this.#undone.at(-1) ?? null;
    return { ...shown, pending, redo, connection: this.#connection };
  }

  /** @param {Cause} cause */
  #changed(cause) {
    this.snapshot = this.#look();
    this.emit({ type: "change", cause });
  }
}

/** What is wrong with a message's shape is said for a programmer. @param {Report} report */
function describeRefusal({ code, message }) {
  return message && code !== "malformed" ? message : gettext("The server refused that move.");
}

/** @param {number} count @param {Report} report @param {boolean} refused */
function describeLoss(count, { status }, refused) {
  if (status === "closed") {
    return ngettext(
      "The game ended before your last moves arrived, so %(count)s move made here was dropped.",
      "The game ended before your last moves arrived, so %(count)s moves made here were dropped.",
      count,
    );
  }
  if (refused) {
    return ngettext(
      "The server could not take what was waiting, so %(count)s move made here was dropped.",
      "The server could not take what was waiting, so %(count)s moves made here were dropped.",
      count,
    );
  }
  return ngettext(
    "This game moved on in another tab or device, so %(count)s move made here was dropped. The board shows the game as it stands.",
    "This game moved on in another tab or device, so %(count)s moves made here were dropped. The board shows the game as it stands.",
    count,
  );
}
