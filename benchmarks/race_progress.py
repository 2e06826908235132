"""How often does a race's `progress` name the eventual leader, and how often do cards home?

Levels 3, 4 and 5 (the hints) race each deal in pairs, each at a random tempo, and the hints race
themselves. Weights are fitted on the odd deals, and those in use are checked on the even ones.
A level score counts as half right.
"""

import argparse
import random
from bisect import bisect_right
from itertools import accumulate, combinations, product
from statistics import mean
from typing import NamedTuple

from games.contests.outlook import FITTED, HOME_ONLY, Weights, share_done
from games.engine import Position
from games.solver import play_as

LEVELS = (3, 4, 5)
TEMPOS = 4
MOMENTS = (0.2, 0.4, 0.6, 0.8)
"""Shares of the time until the first of the two games ends."""


class Run(NamedTuple):
    times: list[float]
    positions: list[Position]

    def at(self, moment: float) -> Position:
        return self.positions[bisect_right(self.times, moment)]

    @property
    def score(self) -> tuple[int, float]:
        homes = [position.cards_home for position in self.positions]
        return homes[-1], -[0, *self.times][homes.index(homes[-1])]


class Sample(NamedTuple):
    mixed: bool
    moment: float
    start: Position
    winner: Position
    loser: Position


def run_of(level: int, start: Position) -> Run:
    steps = [(move, at_ms) for move, at_ms in play_as(level, start).steps if move]
    positions = accumulate((move for move, _ in steps), Position.play, initial=start)
    return Run([at_ms for _, at_ms in steps], list(positions))


def samples_of(number: int) -> list[Sample]:
    start, chance = Position.deal(number), random.Random(number)
    runs = [run_of(level, start) for level in LEVELS]
    samples = []
    for pair in [*combinations(runs, 2), (runs[-1], runs[-1])] * TEMPOS:
        loser, winner = sorted((_retimed(run, chance) for run in pair), key=lambda run: run.score)
        first_end = min(winner.times[-1], loser.times[-1])
        samples += [
            Sample(
                pair[0] is not pair[1],
                moment,
                start,
                winner.at(moment * first_end),
                loser.at(moment * first_end),
            )
            for moment in MOMENTS
        ]
    return samples


def _retimed(run: Run, chance: random.Random) -> Run:
    """To about ten minutes for 150 moves, so that speed does not give the level away."""
    scale = 4000 * len(run.times) / run.times[-1] * chance.lognormvariate(0, 0.2)
    return run._replace(times=[time * scale for time in run.times])


def accuracy(samples: list[Sample], weights: Weights) -> float:
    leads = (
        share_done(each.winner, each.start, weights) - share_done(each.loser, each.start, weights)
        for each in samples
    )
    return mean(1.0 if lead > 0 else 0.5 if lead == 0 else 0.0 for lead in leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=120)
    by_deal = [samples_of(number) for number in range(1, parser.parse_args().deals + 1)]
    fitting, checking = ([each for deal in by_deal[half::2] for each in deal] for half in (0, 1))
    fitting = [each for each in fitting if each.mixed]
    grid = [Weights(*pair) for pair in product((0.5, 1, 1.5, 2, 3, 4, 6, 9), (0, 0.5, 1, 2, 4))]
    print(f"Best fit: {max(grid, key=lambda weights: accuracy(fitting, weights))}")
    print(f"In use: {FITTED}\nRivals  Moment  Cards home  Progress")
    for mixed, moment in product((True, False), MOMENTS):
        then = [each for each in checking if (each.mixed, each.moment) == (mixed, moment)]
        home, progress = accuracy(then, HOME_ONLY), accuracy(then, FITTED)
        print(f"{'mixed' if mixed else 'hints':6}  {moment:6.0%}  {home:10.0%}  {progress:8.0%}")


if __name__ == "__main__":
    main()
