"""Whether the hints win as often as `winning_chance` says: `python -m benchmarks.chances`.

It also prints what `benchmarks.hints` would for the same games.
"""

import time
from typing import NamedTuple

import numpy as np

from benchmarks import hints
from benchmarks.deal_runs import deal_options, deals
from games.engine import Position, view_of
from games.solver import winning_chance
from games.solver.kernel.tableau import STAGES

EVERY = 10
"""One position in so many is measured, from a first that differs between games."""


class Sample(NamedTuple):
    game: int
    rows_left: int
    chance: float
    ms: float
    won: bool


def measure(game: int, position: Position, won: bool) -> Sample:
    began = time.process_time()
    chance = winning_chance(view_of(position), position.rules)
    ms = 1000 * (time.process_time() - began)
    return Sample(game, position.rows_left, chance, ms, won)


def report(samples: list[Sample]) -> None:
    game, rows_left, chance, ms, won = np.array(samples, float).T
    print(f"\nA chance: {hints.quantiles(list(ms))}")
    print("\nChance    Positions   Said    Won   Difference, with its 95% interval")
    for tenth in range(10):
        if (here := np.minimum(chance * 10, 9).astype(int) == tenth).any():
            misses = won[here] - chance[here]
            # The positions of a game share its result, so the games are what is counted.
            by_game = np.bincount(game[here].astype(int), misses - misses.mean())
            spread = 1.96 * np.linalg.norm(by_game) / here.sum()
            print(
                f"{10 * tenth:2}-{10 * tenth + 10:<3}% {here.sum():11} {chance[here].mean():6.1%}",
                f"{won[here].mean():6.1%}   {100 * misses.mean():+.1f} ± {100 * spread:.1f}",
            )
    print("\nRows left  Positions  Brier score  The best constant's")
    for rows in (*range(STAGES - 1, -1, -1), "all"):
        if (here := np.full(len(won), True) if rows == "all" else rows_left == rows).any():
            brier = np.mean((won[here] - chance[here]) ** 2)
            print(f"{rows:>9} {here.sum():10} {brier:12.3f} {won[here].var():20.3f}")


def main() -> None:
    parser = deal_options(__doc__)
    parser.set_defaults(deals=2000, first=10_001)
    options = parser.parse_args()
    games, samples = [], []
    for number, start in enumerate(deals(options)):
        game, positions = hints.follow_hints(start)
        games.append(game)
        for position in positions[number % EVERY : -1 : EVERY]:
            samples.append(measure(number, position, game.end.is_won))
    hints.report(games)
    report(samples)


if __name__ == "__main__":
    main()
