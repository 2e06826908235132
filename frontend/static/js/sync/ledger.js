/** What the server has confirmed and what it has not answered yet. Pure: no socket, no clock. */

import { DECK_SIZE } from "../rules/cards.js";
import { cardsHome, predict, unplay } from "../rules/view.js";

/** @import {Snapshot, Status, Step, View} from "../table/session.js" */

/**
 * @typedef {{type: "move", move: string} | {type: "undo" | "resign"}} Intent
 * @typedef {Pick<Snapshot, "rules" | "ranked" | "limitedUndo">} Terms
 * @typedef {Intent & {seq: number, id: string, after?: string}} Action
 * @typedef {{action: Action, step: Step | null}[]} Queue Each action follows the one before it.
 *   `step` is the one that it makes or takes back.
 */

/**
 * A `state` or a `refused`, as rouge_noir/sockets.md gives them.
 *
 * @typedef {object} Report
 * @property {"state" | "refused"} type
 * @property {number} seq
 * @property {Status} status
 * @property {View | null} view
 * @property {boolean} can_undo
 * @property {number} moves
 * @property {number} seconds
 * @property {number | null} clock_runs_for
 * @property {Step | null} last
 * @property {string | null} last_id
 * @property {string | null} [id]
 * @property {string} [code]
 * @property {string} [message]
 *
 * @typedef {object} Ledger
 * @property {Report | null} confirmed
 * @property {Queue} queue Its first action follows `confirmed`.
 * @property {Step[]} trail The latest steps to the position shown, so that undo shows at once.
 */

/**
 * What a report did. `overtaken` and `refused` have emptied the queue.
 * @typedef {"unchanged" | "confirmed" | "moved" | "overtaken" | "refused"} Outcome
 * @typedef {{ledger: Ledger, outcome: Outcome}} Receipt
 */

/**
 * @param {Ledger} ledger
 * @param {Intent} intent
 * @param {string} id
 * @param {Step | null} [made] The step that a move makes.
 * @returns {Ledger}
 */
export function enqueue({ confirmed, queue, trail }, intent, id, made = null) {
  const seq = (confirmed?.seq ?? 0) + queue.length + 1;
  const after = queue.at(-1)?.action.id ?? confirmed?.last_id ?? undefined;
  const steps = made ? [...trail, made] : [...trail];
  const step = intent.type === "undo" ? (steps.pop() ?? null) : made;
  const action = { ...intent, seq, id, after };
  return { confirmed, queue: [...queue, { action, step }], trail: steps };
}

/**
 * Forget the queue, and stand at a report.
 * @param {Report | null} confirmed
 * @returns {Ledger}
 */
export function standingAt(confirmed) {
  return { confirmed, queue: [], trail: confirmed?.last ? [confirmed.last] : [] };
}

/**
 * Take up a queue that another page left, less the actions that the server has stored.
 * @param {Report} confirmed
 * @param {Queue} left
 * @param {Terms} terms
 * @returns {Ledger | null} Null if the game has gone another way, or the queue cannot be played.
 */
export function resume(confirmed, left, terms) {
  const stored = left.findIndex(({ action }) => action.id === confirmed.last_id) + 1;
  const { seq, after = null } = left[0].action;
  if (stored === 0 && (seq !== confirmed.seq + 1 || after !== confirmed.last_id)) return null;
  const queue = left.slice(stored);
  const { trail } = standingAt(confirmed);
  for (const { action, step } of queue) {
    if (action.type === "undo") trail.pop();
    else if (step) trail.push(step);
  }
  try {
    forecast({ confirmed, queue, trail }, terms);
    return { confirmed, queue, trail };
  } catch {
    // Stored text may have been damaged into moves that are not legal.
    return null;
  }
}

/**
 * @param {Ledger} ledger
 * @param {Report} report
 * @param {boolean} [greeting] A connection's first report is believed even if its `seq` is lower:
 *   the host may have restored a backup.
 * @returns {Receipt}
 */
export function receive(ledger, report, greeting = false) {
  const late = !greeting && report.seq < (ledger.confirmed?.seq ?? 0);
  /** @type {Receipt} */
  const receipt = late ? { ledger, outcome: "unchanged" } : catchUp(ledger, report);
  // Actions dropped earlier are still being refused; that says nothing of those queued since.
  const ours = !report.id || ledger.queue.some(({ action }) => action.id === report.id);
  if (report.type !== "refused" || !ours) return receipt;
  return { ledger: standingAt(receipt.ledger.confirmed), outcome: "refused" };
}

/**
 * @param {Ledger} ledger
 * @param {Report} report
 * @returns {Receipt}
 */
function catchUp({ confirmed, queue, trail }, report) {
  if (report.seq === confirmed?.seq && report.last_id === confirmed.last_id) {
    return { ledger: { confirmed: report, queue, trail }, outcome: "unchanged" };
  }
  // The server checks `after`, so one stored action vouches for all that came before it.
  const stored = queue.findIndex(({ action }) => action.id === report.last_id) + 1;
  if (stored === 0) {
    return { ledger: standingAt(report), outcome: queue.length > 0 ? "overtaken" : "moved" };
  }
  const rest = { confirmed: report, queue: queue.slice(stored), trail };
  const trailRanOut = rest.queue.length === 0 && trail.length === 0;
  return { ledger: trailRanOut ? standingAt(report) : rest, outcome: "confirmed" };
}

/**
 * Gives the position that the player sees: the confirmed one, with the queued actions played on it.
 * @param {Ledger} ledger
 * @param {Terms} terms
 * @returns {Omit<Snapshot, "connection" | "redo">}
 */
export function forecast({ confirmed, queue, trail }, { rules, ranked, limitedUndo }) {
  let view = confirmed?.view ?? null;
  let moves = confirmed?.moves ?? 0;
  for (const { action, step } of queue) {
    if (!view) break;
    if (action.type === "move") {
      view = predict(view, action.move, rules).view;
      moves += 1;
    } else {
      view = step ? unplay(view, step, rules) : { ...view, legal: [] };
    }
  }
  const last = trail.at(-1) ?? null;
  const revealed = last?.turned || last?.move === "deal";
  const home = view ? cardsHome(view) : 0;
  const ending = home === DECK_SIZE || queue.at(-1)?.action.type === "resign";
  const undoable = last !== null && !ending && !(limitedUndo && revealed);
  return {
    view,
    rules,
    ranked,
    limitedUndo,
    moves,
    last,
    // Only the server ends a game.
    status: confirmed?.status ?? "waiting",
    canUndo: queue.length > 0 ? undoable : (confirmed?.can_undo ?? false),
    cardsHome: home,
    pending: queue.length,
  };
}
