"""Whether the hints win as often as `winning_chance` says: `python -m benchmarks.chances`.

It also prints what `benchmarks.hints` would for the same games.
"""

import json
import time
from typing import NamedTuple

import numpy as np

from benchmarks import hints
from benchmarks.deal_runs import deal_options, deals
from games.engine import Position, view_of
from games.solver import chances, winning_chance
from games.solver.kernel.layout import STAGES

EVERY = 10
"""One position in so many is measured, from a first that differs between games."""
FITTING_DEALS = 500_001
_PULL = 300  # of each stage's fit towards the common one, in positions


class Sample(NamedTuple):
    game: int
    rows_left: int
    chance: float
    ms: float
    won: bool
    estimate: float


def measure(game: int, position: Position, won: bool, fitting: bool) -> Sample:
    began = time.process_time()
    chance = winning_chance(view_of(position), position.rules)
    ms = 1000 * (time.process_time() - began)
    estimate = chances.estimate(position) if fitting else 0.0
    return Sample(game, position.rows_left, chance, ms, won, estimate)


def report(samples: list[Sample]) -> None:
    game, rows_left, chance, ms, won, _ = np.array(samples, float).T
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


def fit(samples: list[Sample]) -> list[list[float]]:
    """Logistic regression: an offset and a slope that all stages share, and each one's own."""
    unsettled = [sample for sample in samples if np.isfinite(sample.estimate)]
    _, rows_left, _, _, won, estimate = np.array(unsettled, float).T
    shares = np.c_[np.ones(STAGES), np.eye(STAGES)]
    stages = shares[rows_left.astype(int)]
    inputs = np.c_[stages, stages * estimate[:, None]]
    pull = np.diag([0.01, *[_PULL] * STAGES] * 2)
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        said = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = (inputs.T * said * (1 - said)) @ inputs + pull
        weights += np.linalg.solve(curvature, inputs.T @ (won - said) - pull @ weights)
    return (shares @ weights.reshape(2, -1).T).round(3).tolist()


def main() -> None:
    parser = deal_options(__doc__)
    parser.add_argument(
        "--fit",
        action="store_true",
        help=f"then rewrite chances.json, from deal {FITTING_DEALS} on",
    )
    parser.set_defaults(deals=2000, first=None)
    options = parser.parse_args()
    options.first = options.first or (FITTING_DEALS if options.fit else 10_001)
    games, samples = [], []
    for number, start in enumerate(deals(options)):
        game, positions = hints.follow_hints(start)
        games.append(game)
        for position in positions[number % EVERY : -1 : EVERY]:
            samples.append(measure(number, position, game.end.is_won, options.fit))
    hints.report(games)
    report(samples)
    if options.fit:
        fits = {**chances.fits(), options.rules: fit(samples)}
        chances.FILE.write_text(json.dumps(fits, separators=(",", ":")) + "\n", encoding="utf-8")
        print(f"\nThose figures are for the old fit. The new one is in {chances.FILE}.")


if __name__ == "__main__":
    main()
