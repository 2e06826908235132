"""Paired play-outs: the player's line and the hints', each with the same hidden cards."""

import math
import statistics
from functools import cache

from games.engine import Position, view_of
from games.engine.moves import Line
from games.solver.chances import play_out
from games.solver.judging.sequences import Choice
from games.solver.profiles import missing_ace
from games.solver.solving import Verdict, solve
from games.solver.unseen import sample

LEAST_COST = 0.1
"""A move that costs less than this is not called a mistake."""

_ROWS_AHEAD = 2
_BATCH, _FEWEST_TO_BLAME, _MOST_PAIRS = 12, 24, 96
_SURE = 2.5
"""Standard errors by which a mistake must be worse than a slip."""
_SLIP = 0.03
_SOLVER_NODES = 10_000
_FIRST_GLANCE_SEED = _MOST_PAIRS


class Trial:
    """Grows a batch at a time, until it shows that the played line was much worse, or was not."""

    def __init__(self, choice: Choice, played: Line, better: Line) -> None:
        self.choice, self.played, self.better = choice, played, better
        self._results: list[tuple[float, float]] = []
        # An order of the unseen cards can come up again, and so can a line's end in a later trial.
        self._result, self._best_result = cache(_result), cache(best_result)

    def later(self, choice: Choice, played: Line, better: Line) -> "Trial":
        """Of a later choice in the same sequence, which reuses this one's play-outs."""
        trial = Trial(choice, played, better)
        trial._result, trial._best_result = self._result, self._best_result
        return trial

    def glance(self, pairs: int) -> "Trial":
        """A separate, rough trial of the same lines, which stops as soon as a card is shown."""
        seeds = range(_FIRST_GLANCE_SEED, _FIRST_GLANCE_SEED + pairs)
        rough = Trial(self.choice, self.played, self.better)
        rough._play(seeds, self.choice.position.rows_left)
        return rough

    def extend(self) -> None:
        """Looking two rows ahead, and then trusting the winning chance, is far less noisy than
        playing to the end. Near the end the chance is too rough for that."""
        horizon = self.choice.position.rows_left - _ROWS_AHEAD
        self._play(range(self.pairs, self.pairs + _BATCH), horizon if horizon >= 0 else -1)

    @property
    def pairs(self) -> int:
        return len(self._results)

    @property
    def before(self) -> float:
        """The chance that the hints' line would have kept."""
        return statistics.fmean(better for better, _ in self._results)

    @property
    def cost(self) -> float:
        return statistics.fmean(better - played for better, played in self._results)

    @property
    def error(self) -> float:
        costs = [better - played for better, played in self._results]
        return statistics.stdev(costs) / math.sqrt(self.pairs)

    @property
    def blames(self) -> bool:
        if self.pairs < _FEWEST_TO_BLAME:
            return False
        return self.cost >= LEAST_COST and self.cost - _SURE * self.error > _SLIP

    @property
    def is_decided(self) -> bool:
        if self.pairs == 0:
            return False
        return self.blames or self.pairs >= _MOST_PAIRS or self.cost + 1.5 * self.error < LEAST_COST

    @property
    def is_precise(self) -> bool:
        return self.pairs >= _MOST_PAIRS or self.error < _SLIP

    def _play(self, seeds: range, horizon: int) -> None:
        position = self.choice.position
        view = view_of(position)
        for seed in seeds:
            cards = sample(view, seed, position.rules)
            better = self._result(cards.play_all(self.better), horizon)
            self._results.append((better, self._best_result(cards.play_all(self.played), horizon)))


def best_result(position: Position, horizon: int = -1) -> float:
    """Once every card is known, one play-out is all the evidence, so the solver may overrule it."""
    if position.stock or position.face_down > 1:
        return _result(position, horizon)
    if _result(position, -1) == 1:
        return 1.0
    return float(solve(position, math.inf, nodes=_SOLVER_NODES).verdict is Verdict.WINNABLE)


def _result(position: Position, horizon: int) -> float:
    if missing_ace(position):
        return 0.0
    return play_out(position, horizon if position.stock or position.face_down > 1 else -1)
