/** Draws a card. Colours come from css/board/cards.css. */

import { cardName } from "../../rules/card-words.js";
import { colourOf, RANKS } from "../../rules/cards.js";
import { el } from "../../site/dom.js";
import { FACE_LETTERS } from "../../site/format.js";
import { gettext } from "../../words/i18n.js";
import { courtLayers } from "./courts.js";
import { canDraw, dot, lowered, mirrored, picture, pip, rankStrokes, rankWidth } from "./shapes.js";

/** @import {Layer} from "./shapes.js" */
/** @import {Need} from "../board.js" */

const CARD = "0 0 100 140";

/**
 * Pip heights, from 0 at the top to 1: those at both sides, then those down the middle.
 * @type {Record<string, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [0.05, 0.95]],
  3: [[], [0, 0.5, 1]],
  4: [[0.05, 0.95], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/**
 * @param {string} rank
 * @param {string} suit
 * @returns {Layer[]}
 */
function pipLayers(rank, suit) {
  if (rank === "A") {
    const points = pip("D", 50, 45, 7) + pip("D", 50, 119, 7) + mirrored(pip("D", 13, 82, 7));
    return [
      ["frame", dot(50, 82, 33)],
      ["rays", dot(50, 82, 30)],
      ["gilt", points],
      ["pips", pip(suit, 50, 82, 40)],
    ];
  }
  const [sides, middle] = PIPS[rank];
  const size = sides.length > 3 ? 20 : 23;
  /** @type {(x: number) => (at: number) => string} */
  const down = (x) => (at) => pip(suit, x, 49 + at * 70, at > 0.5 ? -size : size);
  return [
    ["pips", [...sides.map(down(26)), ...sides.map(down(74)), ...middle.map(down(50))].join("")],
  ];
}

/**
 * Where this language has a letter of its own, both are drawn, and the styles show the one chosen.
 * @param {string} paint
 * @param {string} rank
 * @param {[x: number, y: number, height: number]} place
 * @returns {Layer[]}
 */
function rankLayers(paint, rank, ...place) {
  const letter = FACE_LETTERS[rank];
  if (letter === rank || !canDraw(letter)) return [[paint, rankStrokes(rank, ...place)]];
  return [
    [`${paint} art-local`, rankStrokes(letter, ...place)],
    [`${paint} art-english`, rankStrokes(rank, ...place)],
  ];
}

/**
 * @param {string} code
 * @param {boolean} compact
 * @returns {Layer[]}
 */
function faceLayers([rank, suit], compact) {
  const court = courtLayers(rank, suit)?.map(
    ([paint, path]) => /** @type {Layer} */ ([paint, lowered(path, compact ? 14 : 0)]),
  );
  if (compact) {
    return [
      ...(court ?? [["pips", pip(suit, 50, 94, 62)]]),
      ["band", "M0 0L100 0L100 50L0 50Z"],
      ...rankLayers("rank art-heavy", rank, 12, 10, 31),
      ["index", pip(suit, 73, 25.5, 37)],
    ];
  }
  return [
    ...(court ?? pipLayers(rank, suit)),
    ["band", "M0 0L100 0L100 32L0 32Z"],
    ...rankLayers("rank", rank, 10, 7, 19),
    ["index", pip(suit, 27 + rankWidth(rank, 19), 16.5, 22)],
  ];
}

/**
 * The large-print deck has the boldest index that fits, and no picture to distract from it.
 * @param {string} code
 * @returns {Layer[]}
 */
const largeLayers = ([rank, suit]) => [
  ["pips", pip(suit, 50, 95, 70)],
  ...rankLayers("rank art-heaviest", rank, rank === "T" ? 9 : 12, 8.5, 34),
  ["index", pip(suit, 74, 25, 42)],
];

/** @type {Map<string, SVGSVGElement>} */
const drawn = new Map();

/**
 * The face of a card. A compact one gives its whole width to the index, for the smallest sizes.
 * @param {string} code
 * @param {boolean} compact
 * @param {boolean} [largePrint]
 */
export function drawFace(code, compact, largePrint = false) {
  const key = `${code}${compact}${largePrint}`;
  let face = drawn.get(key);
  if (!face) {
    const layers = largePrint ? largeLayers(code) : faceLayers(code, compact);
    face = picture(CARD, layers, `card-face art-${colourOf(code)} art-suit-${code[1]}`);
    drawn.set(key, face);
  }
  return /** @type {SVGSVGElement} */ (face.cloneNode(true));
}

/**
 * A card on its own, as wide as the CSS property --card-width.
 * @param {string | null} code Such as "QH"; null draws the back.
 * @param {{compact?: boolean}} [options]
 */
export function drawCard(code, { compact = false } = {}) {
  const label = code ? cardName(code) : gettext("A face-down card");
  const face = code && drawFace(code, compact);
  return el("span", { class: "playing-card", role: "img", "aria-label": label }, face);
}

/**
 * The rank that a foundation needs, beside the suits that will do.
 * @param {Need} need
 */
export function drawNeed({ rank, colour, suit }) {
  const suits = [...(suit ?? (colour === "red" ? "HD" : "CS"))];
  const code = RANKS[rank - 1];
  const width = rankWidth(code, 26);
  const left = (94 - width - suits.length * 27) / 2;
  const signs = suits.map((each, index) => pip(each, left + width + 20 + index * 27, 21, 26));
  const letter = rankLayers("rank art-heavy", code, left, 8, 26);
  return picture("0 0 100 42", [...letter, ["index", signs.join("")]], `board-need art-${colour}`);
}

/**
 * An empty column waits for a King, an upward foundation climbs, and a sequence runs down to an Ace.
 * @type {Record<string, Layer[]>}
 */
const EMBLEMS = {
  column: [["emblem", "M32 82L27 56L41 67L50 50L59 67L73 56L68 82ZM33 91L67 91"]],
  upward: [["emblem", "M34 39L50 25L66 39M34 55L50 41L66 55"]],
  sequence: [
    ...rankLayers("emblem", "K", 41, 24, 26),
    ["emblem", `${rankStrokes("A", 41, 90, 26)}M50 61L50 79M44 73L50 79L56 73`],
  ],
};

/** @param {string} kind Of an empty place. */
export const drawEmblem = (kind) => kind in EMBLEMS && picture(CARD, EMBLEMS[kind]);
