/** Where everything goes, in pixels from the board's corner. No DOM. */

import { COLUMNS, FOUNDATIONS, rowsIn } from "./names.js";

/** @import {Box, Point, Settings, Spot, View} from "./types.js" */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} plannedHeight The height for which the card size was chosen.
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} compact Cards are too small for their full face.
 * @property {number} floor No column reaches below this.
 * @property {Record<string, Box>} slots Where the first card of a pile lies; "s" has s1 to s4.
 * @property {Record<string, Box>} zones The area that answers for each pile.
 * @property {Box[]} stock A place for each row of a full stock, the last to be dealt first.
 */

const ASPECT = 1.4;
const WIDEST_CARD = 176;
const COMPACT_BELOW = 44;
const STOCK_ROWS = 7;
const SEQUENCE_SLOTS = ["s1", "s2", "s3", "s4"];

/**
 * @param {number} width
 * @param {number} height
 * @param {Pick<Settings, "leftHanded" | "stockAtBottom">} settings
 * @param {Layout} [before] The layout on show. Its cards keep their size and arrangement through
 *   a modest change of height, as when a message opens or a phone hides its address bar.
 * @returns {Layout}
 */
export function layOut(width, height, { leftHanded, stockAtBottom }, before) {
  const steady = before?.width === width && Math.abs(height / before.plannedHeight - 1) < 0.3;
  const plannedHeight = steady ? before.plannedHeight : height;
  // The tray (stock and foundations) moves to the side when cards stay about as large,
  // since the columns then have the whole height.
  const above = Math.min(width / (width < 500 ? 10.7 : 11.2), plannedHeight / 7.2, WIDEST_CARD);
  const beside = Math.min(width / 13.3, plannedHeight / 5.6, WIDEST_CARD);
  const sideways = beside > above * 0.95;
  const cardWidth = Math.max(1, Math.floor(sideways ? beside : above));
  const cardHeight = Math.round(cardWidth * ASPECT);
  const margin = Math.round(cardWidth * 0.16);
  /** @type {(room: number) => number} At the side, five rows must fit, shrunk if need be. */
  const trayFit = (room) => Math.min(1, (room - 6 * margin) / 5 / cardHeight);
  const trayScale = sideways ? trayFit(Math.min(height, plannedHeight)) : 1;
  const trayCard = { width: cardWidth * trayScale, height: cardHeight * trayScale };
  const trayWidth = sideways ? 2 * cardWidth * trayFit(plannedHeight) + 3 * margin : 0;
  const gap = Math.min((width - trayWidth - 10 * cardWidth) / 11, cardWidth * 0.3);
  const pitch = cardWidth + gap;
  const span = 10 * pitch - gap;
  const edge = (width - trayWidth - span) / 2;
  const left = edge + (leftHanded ? trayWidth : 0);
  const trayHeight = sideways ? 0 : cardHeight + Math.round(margin * 1.6);
  const top = margin + (stockAtBottom ? 0 : trayHeight);
  const floor = height - margin - (stockAtBottom ? trayHeight : 0);

  /** @type {Record<string, Box>} */
  const slots = {};
  /** @type {Record<string, Box>} */
  const zones = {};
  COLUMNS.forEach((pile, index) => {
    const x = Math.round(left + index * pitch);
    slots[pile] = { x, y: top, width: cardWidth, height: cardHeight };
    zones[pile] = { x: left + index * pitch - gap / 2, y: top, width: pitch, height: floor - top };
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
  const compact = cardWidth < COMPACT_BELOW;
  return {
    width,
    height,
    plannedHeight,
    cardWidth,
    cardHeight,
    compact,
    floor,
    slots,
    zones,
    stock,
  };
}

/**
 * Spreads a column over the room it has. Face-down cards give way first.
 * `crowded` means that the indices no longer show in full.
 * @param {Layout} layout
 * @param {string} pile
 * @param {View} view
 * @returns {{boxes: Box[], crowded: boolean}}
 */
export function spread({ cardWidth, cardHeight, compact, floor, slots }, pile, view) {
  const { down, up } = view.columns[COLUMNS.indexOf(pile)];
  const slot = slots[pile];
  const room = Math.max(0, floor - slot.y - cardHeight);
  const covered = Math.max(0, up.length - 1);
  const readable = cardWidth * (compact ? 0.42 : 0.26);
  const roomy = compact ? cardWidth * 0.78 : Math.max(cardWidth * 0.34, 22);
  const spare = (room - covered * roomy) / Math.max(1, down);
  const downStep = Math.min(cardWidth * (compact ? 0.27 : 0.13), Math.max(cardWidth * 0.04, spare));
  const upStep = Math.min(roomy, (room - down * downStep) / Math.max(1, covered));
  const boxes = Array.from({ length: down + up.length }, (_, index) => {
    const offset = Math.min(index, down) * downStep + Math.max(0, index - down) * upStep;
    return { ...slot, y: slot.y + Math.round(offset) };
  });
  return { boxes, crowded: covered > 0 && upStep < readable };
}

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
