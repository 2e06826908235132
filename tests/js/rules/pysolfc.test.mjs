// Games refereed by PySolFC, an independent implementation.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { findFinish, losesLastAce } from "../../../frontend/static/js/rules/advice.js";
import { deal, play } from "../../../frontend/static/js/rules/position.js";
import { cardsHome } from "../../../frontend/static/js/rules/view.js";

const FILE = new URL("../../engine/pysolfc/games.jsonl", import.meta.url);
const games = readFileSync(FILE, "utf8").trim().split("\n").map(JSON.parse);

const legalOf = ({ view }) => [...view.legal].sort().join(" ");

const layoutOf = ({ view, down, stock }) => ({
  columns: view.columns.map(({ up }, index) => ({ down: down[index].join(" "), up: up.join(" ") })),
  stock: stock.join(" "),
  foundations: view.foundations.map((pile) => pile.length),
  sequences: view.sequences.length,
});

function positionsOf(game) {
  const positions = [deal(game.deal)];
  for (const { move } of game.steps) positions.push(play(positions.at(-1), move));
  return positions;
}

describe("PySolFC's games", () => {
  test("every deal, legal-move set and end position agrees", () => {
    assert.equal(games.length, 12);
    for (const game of games) {
      const positions = positionsOf(game);
      const end = positions.pop();
      assert.deepEqual(layoutOf(positions[0]), game.start);
      assert.deepEqual(
        positions.map(legalOf),
        game.steps.map(({ legal }) => legal),
      );
      assert.deepEqual({ ...layoutOf(end), legal: legalOf(end) }, game.end);
      assert.equal(cardsHome(end.view) === 104, game.won);
    }
  });

  test("the last-Ace question comes on the losing move, and never in a won game", () => {
    const asked = (game) =>
      positionsOf(game)
        .slice(0, -1)
        .map(({ view, rules }, index) => losesLastAce(view, rules, game.steps[index].move));
    const traps = games.filter(({ kind }) => kind === "last-ace");
    assert.ok(traps.length > 0);
    for (const game of traps) assert.match(asked(game).at(-1), /^A[CSHD]$/);
    for (const game of games.filter(({ won }) => won)) assert.ok(!asked(game).some(Boolean));
  });

  test("every won game is offered a finish, and it wins", () => {
    for (const game of games.filter(({ won }) => won)) {
      const from = positionsOf(game).find(({ view, rules }) => findFinish(view, rules));
      const end = findFinish(from.view, from.rules).reduce(play, from);
      assert.equal(cardsHome(end.view), 104);
    }
  });
});
