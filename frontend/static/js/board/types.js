/**
 * @typedef {import("../rules/view.js").View} View
 * @typedef {import("../rules/profiles.js").Need} Need
 * @typedef {import("../rules/scene.js").Option} Option
 * @typedef {import("../rules/scene.js").Scene} Scene
 * @typedef {import("../rules/scene.js").Gesture & {option: Option | null}} Attempt
 *
 * @typedef {object} Extras
 * @property {boolean} largePrint Cards of every size have the compact face.
 * @property {boolean} numbered Columns always show their numbers.
 * @typedef {import("../site/settings.js").Settings & Extras} Settings
 *
 * @typedef {{pile: string, count: number}} Spot The top `count` cards of a pile; 0 is the pile.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 */

export {};
