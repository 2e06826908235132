/**
 * @typedef {object} View
 * @property {{down: number, up: string[]}[]} columns
 * @property {number} stock
 * @property {string[][]} foundations
 * @property {string[][]} sequences
 *
 * @typedef {{rank: number, colour: string, suit: string | null}} Need
 *
 * @typedef {object} Option One legal move.
 * @property {string} move
 * @property {string} from
 * @property {number} count
 * @property {string | null} to
 * @property {boolean} final It cannot be undone.
 * @property {boolean} obvious One tap on its card plays it.
 *
 * @typedef {object} Scene
 * @property {View} view
 * @property {(Need | null)[]} needs
 * @property {Option[]} options
 * @property {{move: string, count: number} | null} last
 *
 * @typedef {{from: string, count: number, to: string | null, option: Option | null}} Attempt
 *
 * @typedef {object} Settings
 * @property {boolean} leftHanded
 * @property {boolean} stockAtBottom
 * @property {number} speed Multiplies durations; 0 is no animation.
 * @property {boolean} dim
 * @property {boolean} oneTap
 * @property {boolean} shortcuts Digits and letters work while the focus is elsewhere.
 * @property {boolean} largePrint Cards of every size have the compact face.
 * @property {boolean} numbered Columns always show their numbers.
 *
 * @typedef {{pile: string, count: number}} Spot The top `count` cards of a pile; 0 is the pile.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 */

export {};
