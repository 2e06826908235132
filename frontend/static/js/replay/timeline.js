/** A stored game, unrolled so that any moment of it can be shown. Pure. */

import { fromDeck, play } from "../rules/position.js";
import { sceneOf } from "../rules/scene.js";
import { cardsHome } from "../rules/view.js";
import { describeStep, describeUndo } from "../table/narration.js";
import { gettext } from "../words/i18n.js";

/** @import {Position} from "../rules/position.js" */

/**
 * @typedef {{type: "move" | "undo" | "resign" | "close", move: string | null, seconds: number}} Action
 * @typedef {{rules: string, deck: string[], prefix?: string[], actions: Action[]}} Replay As the API
 *   gives it. A game that began part-way through its deal has those moves as its `prefix`.
 *
 * @typedef {object} Frame The game after an action. Frame 0 is the start.
 * @property {Position} position
 * @property {Action | null} action
 * @property {number} seconds
 * @property {number} moves Undone ones included.
 * @property {number} cardsHome
 */

export class Timeline {
  /** @param {Replay} replay */
  constructor({ rules, deck, prefix = [], actions }) {
    /** @type {Position[]} */
    const line = [{ ...prefix.reduce(play, fromDeck(deck, rules)), last: null }];
    /** Whether frame 0 is part-way through the deal. */
    this.hasPrefix = prefix.length > 0;
    let moves = 0;
    /** @type {Frame[]} */
    this.frames = [null, ...actions].map((action) => {
      if (action?.type === "undo") line.pop();
      if (action?.move) {
        line.push(play(line[line.length - 1], action.move));
        moves += 1;
      }
      const position = line[line.length - 1];
      const seconds = action?.seconds ?? 0;
      return { position, action, seconds, moves, cardsHome: cardsHome(position.view) };
    });
    /** When each frame begins. */
    this.times = this.frames.map(({ seconds }) => seconds);
  }

  /** The scene has no moves, since its board only shows. @param {number} index */
  sceneAt(index) {
    const { view, rules, last } = this.frames[index].position;
    return sceneOf({ ...view, legal: [] }, rules, { last });
  }

  /** What led to a frame, as a sentence. @param {number} index */
  describe(index) {
    const { action, position } = this.frames[index];
    if (!action)
      return this.hasPrefix ? gettext("The game starts here.") : gettext("The cards are dealt.");
    if (action.type === "resign") return gettext("Stopped here.");
    if (action.type === "close") return gettext("Time ran out.");
    const before = this.frames[index - 1].position;
    if (action.type === "undo") return before.last ? describeUndo(before.last) : "";
    return position.last ? describeStep(before.view, position.view, position.last) : "";
  }

  /** Cards home against seconds, for a step chart. @returns {[number, number][]} */
  homePoints() {
    const { frames } = this;
    return frames
      .filter((frame, i) => i === frames.length - 1 || frame.cardsHome !== frames[i - 1]?.cardsHome)
      .map((frame) => [frame.seconds, frame.cardsHome]);
  }
}

/** The last of `times`, which rise from 0, that has come. @param {number[]} times @param {number} seconds */
export function indexAt(times, seconds) {
  const index = times.findLastIndex((time) => time <= seconds);
  return Math.max(0, index);
}

/**
 * Several games on one clock: a step for the deal, then one for each action of any of them.
 * `game` is whose action it was, and `indexes` holds each game's frame afterwards.
 * @param {Timeline[]} timelines
 * @returns {{seconds: number, game: number | null, indexes: number[]}[]}
 */
export function interleave(timelines) {
  const actions = timelines
    .flatMap(({ times }, game) => times.slice(1).map((seconds) => ({ seconds, game })))
    .sort((a, b) => a.seconds - b.seconds);
  const indexes = timelines.map(() => 0);
  return [{ seconds: 0, game: null }, ...actions].map((step) => {
    if (step.game !== null) indexes[step.game] += 1;
    return { ...step, indexes: [...indexes] };
  });
}
