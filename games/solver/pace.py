"""How long a person of each level would take over a move, from what is in sight."""

import math
import random

from games.engine import Move, MoveKind, Position

_SLOWNESS = {1: 3.2, 2: 2.3, 3: 1.75, 4: 1.35, 5: 1.0}
# In seconds, at the strongest level.
_FIRST_LOOK = 3.0
_HAND = 0.7
_THOUGHT = 0.85
_SPREAD = 0.35
_WIDEST = 2.0


def first_look_ms(level: int) -> int:
    return round(1000 * _FIRST_LOOK * _SLOWNESS[level])


def pause_ms(position: Position, move: Move | None, level: int, chance: random.Random) -> int:
    """Thought grows with the logarithm of the number of choices, as people's does."""
    choices = math.log2(2 + len(position.legal_moves()))
    mood = min(max(chance.lognormvariate(0, _SPREAD), 1 / _WIDEST), _WIDEST)
    seconds = _HAND + _THOUGHT * choices * _weight(position, move) * mood
    return round(1000 * seconds * _SLOWNESS[level])


def _weight(position: Position, move: Move | None) -> float:
    """How hard this kind of move is to decide on."""
    if move is None:
        return 6
    if move.kind is MoveKind.DEAL:
        return 2
    # With no card left to come, there is less to weigh.
    unknown = 1.4 if position.stock else 0.7
    if move.goes_home:
        return 0.3 * unknown
    return unknown * (0.6 if position.step(move).turned else 1)
