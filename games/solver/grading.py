"""How hard a deal is, by a rule that counts work and never time."""

import math
from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move, Position
from games.solver.hints import autoplay
from games.solver.solving import Verdict, solve

MEDIUM_NODES = 20_000
HARD_NODES = 400_000


class Difficulty(StrEnum):
    EASY = "easy"
    """Following the hints wins, so it takes no knowledge of hidden cards."""
    MEDIUM = "medium"
    """The hints lose, but the solver wins within MEDIUM_NODES positions."""
    HARD = "hard"
    """The hints lose, and the solver needs more, up to HARD_NODES."""


@dataclass(frozen=True, slots=True)
class Grade:
    difficulty: Difficulty
    moves: tuple[Move, ...]
    """A winning line; for an easy deal, the one that the hints play."""


def grade(position: Position) -> Grade | None:
    """None if no win was found, which does not mean that there is none."""
    playout = autoplay(position)
    if playout.won:
        return Grade(Difficulty.EASY, playout.moves)
    solution = solve(position, math.inf, nodes=HARD_NODES)
    if solution.verdict is not Verdict.WINNABLE:
        return None
    quick = solution.nodes <= MEDIUM_NODES
    return Grade(Difficulty.MEDIUM if quick else Difficulty.HARD, solution.moves)
