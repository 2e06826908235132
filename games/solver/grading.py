"""How hard a deal is, by how often fallible players win it. Every machine gives the same grade."""

import math
import random
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from games.engine import Position
from games.engine.moves import Line
from games.solver.hints import autoplay
from games.solver.levels import play_untimed
from games.solver.profiles import is_classic
from games.solver.solving import solve

_PLAYERS = (2, 3) * 20
_STANDARD_SHARES, _CLASSIC_SHARES = (2 / 3, 1 / 4), (0.45, 0.15)
"""Of games won, for easy and medium. Only about one Classic deal in 5,000 reaches two thirds."""
_TOO_FAR_BEHIND = 4
"""The games stop once the wins are this many short of an easy deal's."""
_MOST_LEFT_FACE_DOWN = 8
_SOLVER_NODES = 400_000


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Grade:
    difficulty: Difficulty
    moves: Line
    """A winning line. It is the hints' own, if they win."""


def grade(position: Position) -> Grade | None:
    """A deal that the hints lose is hard. None means only that no win was found."""
    if (playout := autoplay(position)).won:
        return Grade(_difficulty(position), playout.moves)
    moves = solve(position, math.inf, nodes=_SOLVER_NODES).moves
    return Grade(Difficulty.HARD, moves) if moves else None


def graded_as(position: Position, wanted: Collection[str]) -> Grade | None:
    """Give the grade only if it is wanted and the hints win. It may pass over an easy deal."""
    if set(wanted) == {Difficulty.EASY} and not _may_be_easy(position):
        return None
    if (difficulty := _difficulty(position)) in wanted and (playout := autoplay(position)).won:
        return Grade(difficulty, playout.moves)
    return None


def _difficulty(position: Position) -> Difficulty:
    easy, medium = _CLASSIC_SHARES if is_classic(position.rules) else _STANDARD_SHARES
    chance, wins = random.Random(0), 0
    for played, level in enumerate(_PLAYERS, 1):
        wins += play_untimed(level, position, chance).is_won
        if wins <= easy * played - _TOO_FAR_BEHIND:
            break
    if wins >= easy * played:
        return Difficulty.EASY
    return Difficulty.MEDIUM if wins >= medium * played else Difficulty.HARD


def _may_be_easy(position: Position) -> bool:
    """Easy deals are rare, and the cards left face down tell more about a game than its result."""
    chance = random.Random(1)
    left = play_untimed(2, position, chance).face_down
    if left <= _MOST_LEFT_FACE_DOWN:
        left += play_untimed(2, position, chance).face_down
    return left <= _MOST_LEFT_FACE_DOWN
