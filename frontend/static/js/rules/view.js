/**
 * A view is what the player sees, as the socket sends it. This says which moves it allows and why
 * it refuses the rest, as the engine does, and makes them and takes them back.
 */

import { ACE, colourOf, countOnto, KING, opposite, rankOf, runOf, UNKNOWN } from "./cards.js";
import { DEAL, indexOf, pilesOf } from "./moves.js";
import { COLUMNS, FOUNDATIONS, meets, needsOf } from "./profiles.js";
import { IllegalMove } from "./reasons.js";

/**
 * @typedef {object} View
 * @property {{down: number, up: string[]}[]} columns
 * @property {number} stock
 * @property {string[][]} foundations
 * @property {string[][]} sequences
 * @property {string[]} legal
 */

/** What a move did: enough to take it back. @typedef {{move: string, count: number, turned: boolean}} Step */

/** @param {Pick<View, "foundations" | "sequences">} view */
export const cardsHome = ({ foundations, sequences }) =>
  [...foundations, ...sequences].reduce((total, pile) => total + pile.length, 0);

/** @param {View} view */
export const faceDown = ({ columns }) => columns.reduce((total, { down }) => total + down, 0);

/** @param {View} view */
export const rowsLeft = ({ stock }) => Math.ceil(stock / COLUMNS);

/** @param {Layout} layout @param {string} rules @returns {View} */
export const withLegal = (layout, rules) => ({ ...layout, legal: legalMoves(layout, rules) });

/**
 * The view after `move`, with UNKNOWN for each card that it reveals. Throws IllegalMove.
 * @param {View} view
 * @param {string} move
 * @param {string} rules
 * @returns {{view: View, step: Step}}
 */
export function predict(view, move, rules) {
  const step = stepOf(view, move, rules);
  const next = copy(view);
  const { from, to } = pilesOf(move);
  if (to === null) {
    for (const column of next.columns.slice(0, step.count)) column.up.push(UNKNOWN);
    next.stock -= step.count;
  } else {
    const source = next.columns[indexOf(from)];
    if (to === "s") next.sequences.push([]);
    pileNamed(next, to).push(...source.up.splice(-step.count));
    if (step.turned) {
      source.down -= 1;
      source.up.push(UNKNOWN);
    }
  }
  return { view: withLegal(next, rules), step };
}

/**
 * The view as it was before `step`, which must be the last one made.
 * @param {View} view
 * @param {Step} step
 * @param {string} rules
 */
export function unplay(view, { move, count, turned }, rules) {
  const before = copy(view);
  const { from, to } = pilesOf(move);
  if (to === null) {
    for (const column of before.columns.slice(0, count)) column.up.pop();
    before.stock += count;
  } else {
    const source = before.columns[indexOf(from)];
    if (turned) {
      source.down += 1;
      source.up.pop();
    }
    source.up.push(...pileNamed(before, to).splice(-count));
    if (to === "s") before.sequences.pop();
  }
  return withLegal(before, rules);
}

/** @param {Layout} view @param {string} name */
function pileNamed({ columns, foundations, sequences }, name) {
  if (name === "s") return sequences[sequences.length - 1];
  return name[0] === "f" ? foundations[indexOf(name)] : columns[indexOf(name)].up;
}

/** @param {View} view */
const copy = ({ columns, stock, foundations, sequences }) => ({
  columns: columns.map(({ down, up }) => ({ down, up: [...up] })),
  stock,
  foundations: foundations.map((pile) => [...pile]),
  sequences: sequences.map((pile) => [...pile]),
});

/** @typedef {Omit<View, "legal">} Layout */

/** Lists the legal moves in the engine's order. @param {Layout} view @param {string} rules */
export function legalMoves({ columns, stock, foundations, sequences }, rules) {
  const moves = stock ? [DEAL] : [];
  const needs = needsOf(foundations, rules);
  columns.forEach(({ up }, source) => {
    const run = runOf(up);
    if (run.length === 0) return;
    const from = `t${source + 1}`;
    columns.forEach((other, target) => {
      if (target !== source && countOnto(other.up, run)) moves.push(`${from}-t${target + 1}`);
    });
    needs.forEach((need, target) => {
      if (meets(run[run.length - 1], need)) moves.push(`${from}-f${target + 1}`);
    });
    if (run.length === KING && sequences.length < FOUNDATIONS) moves.push(`${from}-s`);
  });
  return moves;
}

/**
 * What `move` would do. Throws IllegalMove, with the reason, if it is not legal.
 * @param {Layout} view
 * @param {string} move
 * @param {string} rules
 * @returns {Step}
 */
export function stepOf(view, move, rules) {
  const { from, to } = pilesOf(move);
  if (to === null) {
    if (!view.stock) throw new IllegalMove({ code: "stock_empty" });
    return { move, count: Math.min(COLUMNS, view.stock), turned: false };
  }
  const { down, up } = view.columns[indexOf(from)];
  if (up.length === 0) throw new IllegalMove({ code: "column_empty", column: from.slice(1) });
  const run = runOf(up);
  if (run.length === 0) throw new IllegalMove({ code: "still_turning" });
  const top = run[run.length - 1];
  if (from === to) throw new IllegalMove({ code: "already_there", card: top, column: to.slice(1) });
  let count;
  if (to === "s") count = toSequence(view, run);
  else if (to[0] === "f") count = toFoundation(needsOf(view.foundations, rules)[indexOf(to)], top);
  else count = toColumn(view.columns[indexOf(to)].up, run);
  return { move, count, turned: count === up.length && down > 0 };
}

/** @param {import("./profiles.js").Need | null} need @param {string} card */
function toFoundation(need, card) {
  if (need === null) throw new IllegalMove({ code: "foundation_complete" });
  if (meets(card, need)) return 1;
  throw new IllegalMove({ code: "foundation_needs", need, card });
}

/** @param {Layout} view @param {string[]} run */
function toSequence(view, run) {
  if (view.sequences.length === FOUNDATIONS) {
    throw new IllegalMove({ code: "sequences_full" });
  }
  if (run.length === KING) return KING;
  throw new IllegalMove({ code: "run_too_short", length: run.length });
}

/** @param {string[]} up @param {string[]} run */
function toColumn(up, run) {
  const count = countOnto(up, run);
  if (count) return count;
  throw new IllegalMove(whyNotOnto(up.at(-1), run));
}

/** @param {string | undefined} top @param {string[]} run @returns {import("./reasons.js").Reason} */
export function whyNotOnto(top, run) {
  if (top === undefined) return { code: "only_kings" };
  if (top === UNKNOWN) return { code: "still_turning" };
  if (rankOf(top) === ACE) return { code: "nothing_on_aces" };
  const [head] = run;
  if (run.length > 1) {
    return { code: "run_lacks", top, need: neighbour(top, -1), head, tail: run.at(-1) };
  }
  if (rankOf(head) === KING) return { code: "king_needs_space" };
  return { code: "card_needs", card: head, need: neighbour(head, 1) };
}

/** @param {string} card @param {number} offset */
const neighbour = (card, offset) => ({
  rank: rankOf(card) + offset,
  colour: opposite(colourOf(card)),
  suit: null,
});
