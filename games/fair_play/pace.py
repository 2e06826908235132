"""How fast the moves were made, as opposed to how fast they arrived.

A stretch is timed from when the server showed a card that its first move relied on, to when its
last move arrived. All of its moves were made in between, so a slow or dropped link can only make
it look slower.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import MoveKind
from games.fair_play.turns import Turn


class Limit(NamedTuple):
    ms_a_move: int
    free_moves: int
    """Allowed on top, in no time at all, so that a few quick taps prove nothing."""


MACHINE = Limit(330, free_moves=5)
FAST = Limit(600, free_moves=12)
REFLEX_MS = 150
"""A sprint can be too short for MACHINE. Nobody wins one with less than this for each move."""
_SHORTEST_WIN = 20


class Stretch(NamedTuple):
    moves: int
    ms: int


def machine_paced(turns: Sequence[Turn], won: bool) -> Stretch | None:
    """The stretch that no person could have played, if there is one."""
    return faster_than(MACHINE, turns) or (_won_by_reflex(turns) if won else None)


def faster_than(limit: Limit, turns: Sequence[Turn]) -> Stretch | None:
    """The stretch that beats the limit by most."""
    best, most_saved = None, limit.free_moves * limit.ms_a_move
    first, began, previous_ms = 0, None, 0
    for index, turn in enumerate(_separate(turns)):
        if turn.at_ms < max(previous_ms, turn.not_before_ms):
            # The server's clock was set back, so earlier times cannot be compared with later ones.
            return best
        previous_ms = turn.at_ms
        if began is None or turn.not_before_ms - began > (index - first) * limit.ms_a_move:
            first, began = index, turn.not_before_ms
        stretch = Stretch(index - first + 1, turn.at_ms - began)
        if (saved := stretch.moves * limit.ms_a_move - stretch.ms) > most_saved:
            best, most_saved = stretch, saved
    return best


def _won_by_reflex(turns: Sequence[Turn]) -> Stretch | None:
    made = list(_separate(turns))
    stretch = Stretch(len(made), made[-1].at_ms - turns[0].not_before_ms) if made else None
    is_long = len(turns) >= _SHORTEST_WIN
    return stretch if stretch and is_long and 0 <= stretch.ms < stretch.moves * REFLEX_MS else None


def _separate(turns: Sequence[Turn]) -> Iterator[Turn]:
    """The moves that each need a look and an aim. "Finish the game" is one."""
    for index, turn in enumerate(turns):
        if turn.all_in_sight:
            yield turn
            return
        if turn.is_repeat or turn.move.kind is MoveKind.DEAL:
            continue
        # One finger can drum on a column, and two can send cards home from a pair of them.
        recent = turns[max(0, index - (2 if turn.move.goes_home else 1)) : index]
        if not any(turn.move.source in _columns(earlier) for earlier in recent):
            yield turn


def _columns(turn: Turn) -> tuple[int, ...]:
    if turn.move.kind is MoveKind.COLUMN:
        return turn.move.source, turn.move.target
    return (turn.move.source,) if turn.move.goes_home else ()
