import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, spotAt, spread } from "../../../frontend/static/js/board/layout.js";

const SIZES = [
  [240, 200],
  [320, 440],
  [360, 540],
  [640, 270],
  [844, 340],
  [768, 940],
  [1280, 700],
  [2560, 1340],
];
const layouts = SIZES.flatMap(([width, height]) =>
  [0, 1, 2, 3].map((bits) =>
    layOut(width, height, { leftHanded: bits > 1, stockAtBottom: bits % 2 > 0 }),
  ),
);
const viewWith = (down, up) => ({
  columns: Array(10).fill({ down, up: Array(up).fill("5H") }),
  sequences: [],
});

test("every pile is on the board and clear of the others", () => {
  for (const { zones, width, height } of layouts) {
    const boxes = Object.entries(zones);
    for (const [name, a] of boxes) {
      const where = `${name} at ${width}x${height}`;
      assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, where);
      for (const [other, b] of boxes.filter(([other]) => other !== name)) {
        const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
        const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
        assert.ok(across < 0.01 || down < 0.01, `${where} overlaps ${other}`);
      }
    }
  }
});

test("a column of any length fits, and each face-up card answers for its own strip", () => {
  for (const layout of layouts) {
    for (let up = 1; up <= 33; up += 1) {
      const view = viewWith(7, up);
      const { boxes } = spread(layout, "t5", view);
      assert.ok(boxes.at(-1).y + layout.cardHeight <= layout.floor + layout.overhang);
      assert.ok(boxes.at(-1).y + layout.cardWidth / 2 <= layout.height);
      boxes.forEach(({ x, y }, index) => {
        const count = index < 7 ? 0 : boxes.length - index;
        if (count) assert.deepEqual(spotAt(layout, view, { x: x + 5, y }), { pile: "t5", count });
      });
    }
  }
});

test("a phone has cards 33 pixels wide, and reads 30 of them in a column", () => {
  const layout = layOut(360, 540, {});
  assert.equal(layout.cardWidth, 33);
  assert.equal(spread(layout, "t1", viewWith(7, 23)).crowded, false);
});

test("one face-down card still shows under a long column", () => {
  const [back, first] = spread(layOut(360, 470, {}), "t1", viewWith(1, 16)).boxes;
  assert.ok(first.y - back.y >= 6);
});

test("on a desktop, each face-down card of a long column shows more than its white border", () => {
  for (const layout of [
    layOut(1280, 600, {}),
    layOut(1440, 780, {}),
    layOut(1920, 960, { largePrint: true }),
  ]) {
    for (const up of [13, 20, 26]) {
      const { boxes } = spread(layout, "t1", viewWith(7, up));
      // A back's pattern begins 3% of a card's width from its edge.
      assert.ok((boxes[7].y - boxes[0].y) / 7 > 2.5 * 0.03 * layout.cardWidth);
    }
  }
});

test("a phone on its side gives the columns its whole height", () => {
  const layout = layOut(640, 300, {});
  assert.ok(layout.zones.t1.height > 280);
  assert.ok(layout.slots.f1.x > layout.slots.t10.x);
  assert.equal(spread(layout, "t1", viewWith(7, 23)).crowded, false);
  assert.equal(spread(layout, "t1", viewWith(7, 33)).crowded, true);
  const { boxes } = spread(layOut(668, 304, {}), "t1", viewWith(0, 16));
  assert.ok(boxes[1].y - boxes[0].y >= 18);
});

test("a tablet spaces its cards wider than a phone, and a whole run reaches well down it", () => {
  const [phone, tablet] = [layOut(360, 520, {}), layOut(820, 1060, {})];
  const [small, large] = [phone, tablet].map((each) => spread(each, "t1", viewWith(0, 13)).boxes);
  assert.ok(large[1].y - large[0].y > 1.5 * (small[1].y - small[0].y));
  assert.ok(large.at(-1).y + tablet.cardHeight > 0.75 * tablet.height);
});

test("column numbers have room of their own", () => {
  for (const [width, height] of SIZES) {
    const { slots, numberHeight } = layOut(width, height, { numbered: true });
    const above = slots.f1.x > slots.t10.x ? 0 : slots.f1.y + slots.f1.height;
    assert.ok(slots.t1.y - numberHeight >= above);
  }
});

test("a message that takes some height moves no column, but a large change starts afresh", () => {
  for (const [width, height] of SIZES) {
    const before = layOut(width, height, {});
    const squeezed = layOut(width, Math.round(height * 0.75), {}, before);
    assert.equal(squeezed.cardWidth, before.cardWidth);
    assert.equal(squeezed.slots.t1.y, before.slots.t1.y);
    assert.deepEqual(squeezed.slots.t10, before.slots.t10);
    assert.deepEqual(layOut(width, height, {}, squeezed), before);
    assert.deepEqual(layOut(width, height / 2, {}, before), layOut(width, height / 2, {}));
  }
});
