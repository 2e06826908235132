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
WHOLE_GAME_MS = 250
"""Over a long game, nobody averages less than this a move, even counting the quick taps."""
_LONG_GAME = 60


class Stretch(NamedTuple):
    moves: int
    ms: int


def machine_paced(turns: Sequence[Turn], won: bool) -> Stretch | None:
    """The stretch that no person could have played, if there is one."""
    stretch = faster_than(MACHINE, turns) or _without_a_pause(turns)
    return stretch or (_won_by_reflex(turns) if won else None)


def has_a_burst(times_ms: Sequence[int]) -> bool:
    """From the times of its actions alone. Without one, only a win can be `machine_paced`."""
    saved, previous_ms = 0, None
    for at_ms in times_ms:
        carried = 0 if previous_ms is None else saved - (at_ms - previous_ms)
        saved, previous_ms = MACHINE.ms_a_move + max(0, carried), at_ms
        if saved > MACHINE.free_moves * MACHINE.ms_a_move:
            return True
    return False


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


def _without_a_pause(turns: Sequence[Turn]) -> Stretch | None:
    made = [turn for turn in turns if not (turn.is_repeat or turn.all_in_sight)]
    return _from_the_start(turns, made, WHOLE_GAME_MS) if len(made) >= _LONG_GAME else None


def _won_by_reflex(turns: Sequence[Turn]) -> Stretch | None:
    is_long = len(turns) >= _SHORTEST_WIN
    return _from_the_start(turns, list(_separate(turns)), REFLEX_MS) if is_long else None


def _from_the_start(turns: Sequence[Turn], made: Sequence[Turn], ms_a_move: int) -> Stretch | None:
    times = [turns[0].not_before_ms, *(turn.at_ms for turn in made)]
    stretch = Stretch(len(made), times[-1] - times[0])
    clock_held = times == sorted(times)
    return stretch if clock_held and stretch.ms < stretch.moves * ms_a_move else None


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
