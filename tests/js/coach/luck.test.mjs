import assert from "node:assert/strict";
import { test } from "node:test";
import { chartOf, commonestKind, sumUp } from "../../../frontend/static/js/coach/words.js";

/** A quiet move, an unlucky row, a bad move, and a hasty deal that fell well. */
const GAME = {
  progress: 1,
  chances: [0.75, 0.75, 0.5, 0.375, 0.25],
  costs: [0, 0, 0.125, 0.25],
  play: -0.375,
  mistakes: [
    { position: 2, cost: 0.125, kind: "covered_card" },
    { position: 3, cost: 0.25, kind: "early_deal" },
  ],
};

test("the summary's rounded figures add up", () => {
  assert.deepEqual(sumUp(GAME), {
    headline: "2 mistakes. The worst: dealing too soon",
    detail: "The chance of winning went from 75% to 25%. Luck took 13 points, and play cost 37.",
  });
  const won = sumUp({ chances: [0.52, 1], play: 0, mistakes: [] });
  assert.equal(won.headline, "No real mistake");
  assert.match(won.detail, /Luck gave 48 points, and play cost nothing\.$/);
});

test("the finding names the kind that all the mistakes share", () => {
  const hasty = GAME.mistakes[1];
  const findingOf = (mistakes) => sumUp({ ...GAME, mistakes }).headline;
  assert.equal(findingOf([hasty]), "1 mistake: dealing too soon");
  assert.equal(findingOf([hasty, hasty]), "2 mistakes: dealing too soon");
});

test("a fall from a choice and a fall from a card are different strokes", () => {
  const { strokes, noteAt, markers } = chartOf(GAME);
  assert.deepEqual(Object.fromEntries(strokes.map(({ look, lines }) => [look, lines.join(" ")])), {
    plain: "0,0.75,1,0.75",
    dotted: "1,0.75,2,0.5 3.5,0.125,4,0.25",
    heavy: "2,0.5,3,0.375 3,0.375,3.5,0.125",
  });
  assert.deepEqual([0, 1, 2, 4].map(noteAt), ["", "", "Luck −25", "Play −25 · Luck +13"]);
  assert.deepEqual(
    markers.map(({ x }) => x),
    [3, 4],
  );
});

test("until the choices are judged, the chart blames nothing", () => {
  const { strokes, markers, noteAt } = chartOf({ ...GAME, progress: 0.5 });
  assert.deepEqual([strokes, markers, noteAt(2)], [[], [], ""]);
});

test("the commonest kind of mistake wins over the worst, which settles a tie", () => {
  const made = (...pairs) => pairs.map(([kind, cost]) => ({ kind, cost }));
  assert.equal(commonestKind(made(["a", 0.9], ["b", 0.1], ["b", 0.1])), "b");
  assert.equal(commonestKind(made(["a", 0.2], ["b", 0.3])), "b");
});
