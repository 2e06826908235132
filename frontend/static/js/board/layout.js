/** Where everything goes, in pixels from the board's corner. No DOM. */

import { COLUMNS, FOUNDATIONS, rowsIn } from "./names.js";

/** @import {Box, Point, Settings, Spot, View} from "./board.js" */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} plannedHeight The height for which the card size was chosen.
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} compact Cards are too small for their full face.
 * @property {boolean} largePrint
 * @property {number} floor A column ends above this, if it can.
 * @property {number} overhang How far a long column's last card may reach below the floor.
 * @property {number} numberHeight Of the number over each column.
 * @property {Record<string, Box>} slots Where the first card of a pile lies; "s" has s1 to s4.
 * @property {Record<string, Box>} zones The area that answers for each pile.
 * @property {Box[]} stock A place for each row of a full stock, the last to be dealt first.
 */

const ASPECT = 1.4;
const WIDEST_CARD = 176;
const COMPACT_BELOW = 60;
/** Beside the columns, the tray's cards are at most this share of their size. */
const SIDE_TRAY = 0.8;
/** The depth of an index with its margin, and the height of its rank, in card widths. */
const INDEX = { compact: { depth: 0.47, rank: 0.31 }, full: { depth: 0.3, rank: 0.19 } };
/** An index shrinks no further than to this share of its size, or to a rank of so many pixels. */
const LEAST_INDEX = { scale: 0.4, pixels: 7 };
/** A shrunk index also moves up by so many card widths, as board.css draws it. */
const INDEX_LIFT = 0.03;
/** How much of a last card always shows, in card widths. */
const LEAST_FOOT = 0.56;
/** How much of a column's face-down cards shows, in card widths, unless its indices need it. */
const BACKS_SHOWN = 0.2;
/** The least of each face-down card that shows, in card widths: on a large card, some pattern. */
const LEAST_BACK = { small: 0.03, large: 0.08 };
const STOCK_ROWS = 7;
const SEQUENCE_SLOTS = ["s1", "s2", "s3", "s4"];

/**
 * @param {number} width
 * @param {number} height
 * @param {Pick<Settings, "leftHanded" | "stockAtBottom" | "largePrint" | "numbered">} settings
 * @param {Layout} [before] The layout on show. Its cards keep their size and arrangement through
 *   a modest change of height, as when a message opens or a phone hides its address bar.
 * @returns {Layout}
 */
export function layOut(width, height, settings, before) {
  const { leftHanded, stockAtBottom, largePrint, numbered } = settings;
  const steady = before?.width === width && Math.abs(height / before.plannedHeight - 1) < 0.3;
  const plannedHeight = steady ? before.plannedHeight : height;
  // The tray (stock and foundations) moves to the side when cards stay about as large,
  // since the columns then have the whole height.
  const above = Math.min(width / (width < 900 ? 10.7 : 11), plannedHeight / 7.9, WIDEST_CARD);
  const beside = Math.min(width / 12.8, plannedHeight / 5.6, WIDEST_CARD);
  const sideways = beside > above * 0.95;
  const cardWidth = Math.max(1, Math.floor(sideways ? beside : above));
  const cardHeight = Math.round(cardWidth * ASPECT);
  const margin = Math.round(cardWidth * 0.16);
  const numberHeight = Math.max(13, Math.min(20, margin));
  /** @type {(room: number) => number} At the side, five rows must fit, shrunk if need be. */
  const trayFit = (room) => Math.min(SIDE_TRAY, (room - 6 * margin) / 5 / cardHeight);
  const trayScale = sideways ? trayFit(Math.min(height, plannedHeight)) : 1;
  const trayCard = { width: cardWidth * trayScale, height: cardHeight * trayScale };
  const trayWidth = sideways ? 2 * cardWidth * trayFit(plannedHeight) + 3 * margin : 0;
  const gap = Math.min((width - trayWidth - 10 * cardWidth) / 11, cardWidth * 0.3);
  const pitch = cardWidth + gap;
  const span = 10 * pitch - gap;
  const edge = (width - trayWidth - span) / 2;
  const left = edge + (leftHanded ? trayWidth : 0);
  const trayHeight = sideways ? 0 : cardHeight + Math.max(Math.round(margin * 1.6), numberHeight);
  const trayAbove = stockAtBottom ? 0 : trayHeight;
  const trayBelow = stockAtBottom ? trayHeight : 0;
  // Where the numbers need more than the margin, they get it only while they show.
  const brim = trayAbove ? margin + trayAbove : Math.min(margin, Math.round(plannedHeight / 70));
  const top = Math.max(brim, numbered ? numberHeight : 0);
  const floor = height - margin - trayBelow;
  const overhang = trayBelow ? 0 : margin + cardHeight - Math.ceil(cardWidth * LEAST_FOOT);

  /** @type {Record<string, Box>} */
  const slots = {};
  /** @type {Record<string, Box>} */
  const zones = {};
  COLUMNS.forEach((pile, index) => {
    const x = Math.round(left + index * pitch);
    slots[pile] = { x, y: top, width: cardWidth, height: cardHeight };
    const depth = (trayBelow ? floor : height) - top;
    zones[pile] = { x: left + index * pitch - gap / 2, y: top, width: pitch, height: depth };
  });

  /** @type {(x: number, y: number) => Box} */
  const traySlot = (x, y) => ({ x: Math.round(x), y: Math.round(y), ...trayCard });
  const homes = [...FOUNDATIONS, ...SEQUENCE_SLOTS];
  let fan;
  if (sideways) {
    const x = leftHanded ? edge : edge + span + 2 * margin;
    /** @type {(row: number) => number} */
    const rowAt = (row) => margin + row * (trayCard.height + margin);
    homes.forEach((name, index) => {
      const outer = index >= 4 !== leftHanded;
      const row = (index % 4) + (stockAtBottom ? 0 : 1);
      slots[name] = traySlot(x + (outer ? trayCard.width + margin : 0), rowAt(row));
    });
    fan = trayCard.width + margin;
    slots.stock = traySlot(leftHanded ? x : x + fan, rowAt(stockAtBottom ? 4 : 0));
  } else {
    const y = stockAtBottom ? height - margin - cardHeight : margin;
    homes.forEach((name, index) => {
      const place = index + (index >= 4 ? 0.2 : 0) + (leftHanded ? 1.8 : 0);
      slots[name] = traySlot(left + place * pitch, y);
    });
    fan = pitch * 0.55;
    slots.stock = traySlot(leftHanded ? left : left + 9 * pitch, y);
  }

  const step = ((leftHanded ? 1 : -1) * fan) / (STOCK_ROWS - 1);
  const stock = Array.from({ length: STOCK_ROWS }, (_, row) =>
    traySlot(slots.stock.x + row * step, slots.stock.y),
  );
  for (const pile of FOUNDATIONS) zones[pile] = slots[pile];
  zones.s = around(slots.s1, slots.s4);
  zones.stock = around(stock[0], stock[STOCK_ROWS - 1]);
  return {
    width,
    height,
    plannedHeight,
    cardWidth,
    cardHeight,
    compact: largePrint || cardWidth < COMPACT_BELOW,
    largePrint,
    floor,
    overhang,
    numberHeight,
    slots,
    zones,
    stock,
  };
}

/**
 * Spreads a column over the room it has. To keep every index whole, face-down cards close up
 * first, then the last card slides partly off the board, and then the indices shrink.
 * `crowded` means that even this is not enough.
 * @param {Layout} layout
 * @param {string} pile
 * @param {View} view
 * @returns {{boxes: Box[], indexScale: number, crowded: boolean}}
 */
export function spread({ cardWidth, cardHeight, compact, floor, overhang, slots }, pile, view) {
  const { down, up } = view.columns[COLUMNS.indexOf(pile)];
  const slot = slots[pile];
  const index = INDEX[compact ? "compact" : "full"];
  const room = Math.max(0, floor - slot.y - cardHeight);
  const covered = Math.max(0, up.length - 1);
  const whole = Math.ceil(cardWidth * index.depth);
  // As wide apart as lets a whole run, and a few cards more, lie without closing up.
  const roomy = clamp(room / 15, whole * 1.2, cardWidth * (compact ? 0.78 : 0.64));
  const noticeable = Math.min(cardWidth * BACKS_SHOWN, room - covered * whole);
  const spare = Math.max(room - covered * roomy, noticeable) / Math.max(1, down);
  const leastBack = cardWidth * LEAST_BACK[cardWidth < COMPACT_BELOW ? "small" : "large"];
  const downStep = clamp(spare, Math.max(1, leastBack), roomy * 0.36);
  /** @type {(length: number) => number} */
  const stepIn = (length) => (length - down * downStep) / Math.max(1, covered);
  const upStep = Math.min(roomy, Math.max(stepIn(room), Math.min(whole, stepIn(room + overhang))));
  const boxes = Array.from({ length: down + up.length }, (_, depth) => {
    const offset = Math.min(depth, down) * downStep + Math.max(0, depth - down) * upStep;
    return { ...slot, y: slot.y + Math.round(offset) };
  });
  if (!covered || upStep >= whole) return { boxes, indexScale: 1, crowded: false };
  const fitting = Math.floor(upStep) / (cardWidth * (index.depth - INDEX_LIFT));
  const least = Math.max(LEAST_INDEX.scale, LEAST_INDEX.pixels / (cardWidth * index.rank));
  const indexScale = Math.min(0.99, Math.max(least, fitting));
  return { boxes, indexScale, crowded: fitting < Math.min(least, indexScale) };
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The box round the top cards of a pile, or round the place where its next card goes.
 * @param {Layout} layout
 * @param {View} view
 * @param {Spot} spot
 * @returns {Box}
 */
export function boxOf(layout, view, { pile, count }) {
  if (pile === "s") return layout.slots[SEQUENCE_SLOTS[Math.min(3, view.sequences.length)]];
  if (pile === "stock") return around(layout.stock[0], stockTop(layout, view.stock));
  if (!COLUMNS.includes(pile)) return layout.zones[pile];
  const boxes = spread(layout, pile, view).boxes.slice(-Math.max(1, count));
  return boxes.length ? around(boxes[0], boxes[boxes.length - 1]) : layout.slots[pile];
}

/**
 * Where the next row lies, in a stock of so many cards.
 * @param {Layout} layout
 * @param {number} cards
 */
export const stockTop = ({ stock }, cards) => stock[Math.max(0, rowsIn(cards) - 1)];

/**
 * What lies under a point. Face-down cards and the felt below a column count as the pile itself.
 * @param {Layout} layout
 * @param {View} view
 * @param {Point} point
 * @returns {Spot | null}
 */
export function spotAt(layout, view, point) {
  const pile = Object.keys(layout.zones).find((name) => holds(layout.zones[name], point));
  if (!pile) return null;
  if (!COLUMNS.includes(pile)) return { pile, count: 0 };
  const { boxes } = spread(layout, pile, view);
  const index = boxes.findLastIndex(({ y, height }) => y <= point.y && point.y < y + height);
  const isUp = index >= view.columns[COLUMNS.indexOf(pile)].down;
  return { pile, count: isUp ? boxes.length - index : 0 };
}

/**
 * Where a dragged card would land. A legal pile that it merely touches beats an illegal one.
 * @param {Layout} layout
 * @param {Box} card
 * @param {Point} pointer
 * @param {string} from
 * @param {string[]} legal
 * @returns {string | null} Null if it is over nothing, or still over its own column.
 */
export function dropTarget({ zones }, card, pointer, from, legal) {
  const touched = Object.keys(zones)
    .map((pile) => ({
      pile,
      share: overlap(zones[pile], card) + (holds(zones[pile], pointer) ? 0.5 : 0),
    }))
    .filter(({ pile, share }) => share > 0.15 && pile !== "stock")
    .sort((one, other) => other.share - one.share)
    .map(({ pile }) => pile);
  if (touched[0] === from) return null;
  return touched.find((pile) => legal.includes(pile)) ?? touched[0] ?? null;
}

/** @type {(box: Box, point: Point) => boolean} */
const holds = (box, { x, y }) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @type {(zone: Box, card: Box) => number} The share of the card that is inside the zone. */
function overlap(zone, card) {
  const both = around(zone, card);
  const width = Math.max(0, zone.width + card.width - both.width);
  const height = Math.max(0, zone.height + card.height - both.height);
  return (width * height) / (card.width * card.height);
}

/** @type {(one: Box, other: Box) => Box} */
function around(one, other) {
  const x = Math.min(one.x, other.x);
  const y = Math.min(one.y, other.y);
  const width = Math.max(one.x + one.width, other.x + other.width) - x;
  return { x, y, width, height: Math.max(one.y + one.height, other.y + other.height) - y };
}
