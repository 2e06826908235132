/** The court cards: portraits in an arched niche, on a card 100 wide and 140 high. */

import { dot, mirrored, pip } from "./shapes.js";

/** @import {Layer} from "./shapes.js" */

const NICHE = "M8 133L8 68C8 46 30 35 50 35C70 35 92 46 92 68L92 133Z";
const RAYS = mirrored("M50 88L8 96M50 88L8 78M50 88L10 59M50 88L21 45M50 88L39 36.5");
const NECK = mirrored("M50 84L44.5 84L44 98L34 102L50 120");

/** @type {Layer[]} */
const FEATURES = [
  ["line", `${mirrored("M41 70.5Q44 68.5 47.3 70.3M41.3 74Q44 71.8 47 74")}M50 73L48.7 80L51 80.3`],
  ["dark", mirrored(dot(44.3, 74, 1.2))],
  ["lips", mirrored("M50 84.2L48.7 83.6L46.3 84.8Q48 86.8 50 86.8")],
];

/** @type {Record<string, (suit: string) => Layer[]>} */
const FIGURES = {
  K: (suit) => [
    ["silver", "M16 110L16 68L18.5 61L21 68L21 110Z"],
    ["robe", mirrored("M50 94L36 94C20 98 11 108 10 133L50 133")],
    ["gold", mirrored("M50 100L39 100L39 133L50 133")],
    ["ermine", mirrored("M50 104L38 92Q26 94 19 102C22 114 34 119 50 115")],
    ["dark", mirrored(pip("D", 27, 103, 4) + pip("D", 33, 110, 4) + pip("D", 35, 101, 4))],
    ["silver", mirrored("M50 60L37 61C31 70 33 79 29 86C29 94 39 95 42 89L50 89")],
    ["skin", mirrored("M50 62L38.5 62C37 76 39 88 50 92")],
    ["silver", mirrored("M50 88C46 88 41 85 38.3 77C35 92 42 103 50 110")],
    ...FEATURES,
    ["silver", mirrored("M50 81.5C46 79.5 44 84 39.5 84C42 87.5 48 86 50 83.5")],
    ["line", mirrored("M42 90Q43 97 46 101M46.5 92Q47 98 48.5 103")],
    ["robe", mirrored("M50 46C42 46 37 51 37 60L50 60")],
    ["gold", mirrored("M50 64Q42 64 36.5 66L31.5 48L42 57L50 42")],
    ["line", "M35.3 61.5Q50 57.5 64.7 61.5"],
    ["ermine", mirrored(dot(31.5, 47, 2)) + dot(50, 41, 2.3)],
    [
      "gold",
      `M11 104L26 104L26 107.5L11 107.5ZM17 107.5L20 107.5L20 119L17 119Z${dot(18.5, 121, 2.6)}`,
    ],
    ["ink", pip(suit, 50, 124, 13) + pip("D", 50, 54, 6)],
  ],
  Q: (suit) => [
    ["ermine", mirrored("M50 112L30 106L19 86Q25 86 26 80Q32 82 36 78L50 84")],
    ["hair", mirrored("M50 55C35 55 31 68 32 78C33 86 27 92 30 99C34 105 43 102 45 96L50 96")],
    ["skin", NECK],
    ["robe", mirrored("M50 116C42 114 37 108 35 101C22 103 14 114 13 133L50 133")],
    ["gold", mirrored("M50 115C42 113 38 107 36 100.7L31 102C33 112 38 117 41 119L44 133L50 133")],
    ["ermine", mirrored(dot(43.5, 100, 1.4) + dot(46.2, 102.7, 1.4)) + dot(50, 104.3, 1.9)],
    ["skin", mirrored("M50 60C42 60 38.5 66 38.7 74C39 83 44 90.5 50 91")],
    ["blush", mirrored(dot(42.8, 80, 2.4))],
    ...FEATURES,
    ["hair", mirrored("M50 57C39 56 35 66 37.5 77C39 68 47 68 50 61.5")],
    ["gold", mirrored("M50 58Q43 58 38 61.5L33.5 51L40 54.5L41.5 46L46 52.5L50 43")],
    [
      "ermine",
      mirrored(dot(33.3, 50, 1.6) + dot(41.3, 45, 1.6) + dot(38, 83, 1.7)) + dot(50, 42, 2),
    ],
    ["leaf", "M79 124Q82 110 80 98L81.5 98Q84 110 80.5 124ZM82 112Q82 104 89 103Q89 110 82 112Z"],
    ["rose", dot(77, 92, 3.6) + dot(84, 92, 3.6) + dot(77.5, 97, 3.6) + dot(83.5, 97, 3.6)],
    ["gold", dot(80.5, 94.5, 2.2)],
    ["ink", pip(suit, 50, 124, 10)],
  ],
  J: (suit) => [
    ["gold", "M80 133L80 72L82.5 72L82.5 133Z"],
    ["silver", "M81.2 57L84 68L82.5 72L89 69Q92 77 89 85L82.5 80L80 80L74 76L80 72L78.5 68Z"],
    ["hair", mirrored("M50 58L37 60C32 70 34 78 31.5 84C32 92 41 92 44 87L50 87")],
    ["skin", NECK],
    ["robe", mirrored("M50 100L38 98C23 101 15 110 14 133L50 133")],
    ["gold", mirrored("M28 102L33 100L35 133L30 133ZM21 109L24 105L24 133L20 133Z")],
    ["ermine", mirrored("M50 99L43 93L34 99L42 109L50 101")],
    ["skin", mirrored("M50 61L38.5 62C37.5 78 41 90 50 91.5")],
    ...FEATURES,
    ["ermine", "M58 56C56 42 40 37 25 50C33 48 33 52 38 50C44 50 50 52 58 56Z"],
    ["robe", "M36 66C24 62 34 52 50 50C68 47 76 58 64 64Z"],
    ["gold", `M36 63Q50 57 64 61L64 65.5Q50 61.5 36.5 67.5Z${dot(58, 59, 3)}`],
    ["ermine", dot(50, 120, 9.5)],
    ["ink", pip(suit, 50, 120, 12)],
  ],
};

/**
 * @param {string} rank
 * @param {string} suit
 * @returns {Layer[] | null} Null for a rank that is not a court card.
 */
export function courtLayers(rank, suit) {
  const figure = FIGURES[rank];
  return figure ? [["niche", NICHE], ["rays", RAYS], ...figure(suit), ["frame", NICHE]] : null;
}
