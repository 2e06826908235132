"""Which part of a plan to play first."""

from collections.abc import Sequence

from games.engine import Move, MoveKind, Position
from games.engine.rules import COLUMNS


def first_subplan(position: Position, plan: Sequence[Move]) -> tuple[Move, ...]:
    """The fewest moves of the plan that turn a card, since what it shows may change the rest.

    If the plan turns none, the fewest that achieve anything.
    """
    turning, lasting = [], []
    for index, move in enumerate(plan):
        if position.step(move).turned:
            turning.append(index)
        if not is_reversible(position, move):
            lasting.append(index)
        position = position.play(move)
    subplans = (_with_preparation(plan, index) for index in turning or lasting)
    return min(subplans, key=len, default=tuple(plan))


def is_reversible(position: Position, move: Move) -> bool:
    """Whether the move splits a run, or takes a whole column to an empty one.

    Every other move is progress that cannot be played back, so only these can form a loop.
    """
    if move.kind is not MoveKind.COLUMN:
        return False
    source, count = position.columns[move.source], position.step(move).count
    whole_column = not source.down and count == len(source.up)
    return count < len(source.run) or (whole_column and not position.columns[move.target].up)


def _with_preparation(plan: Sequence[Move], index: int) -> tuple[Move, ...]:
    """A move of the plan, after the earlier ones that it depends on."""
    needed, piles = [plan[index]], _piles(plan[index])
    for move in reversed(plan[:index]):
        if piles & _piles(move):
            needed.append(move)
            piles |= _piles(move)
    return tuple(reversed(needed))


def _piles(move: Move) -> set[int]:
    if move.kind is MoveKind.SEQUENCE:
        return {move.source}
    return {move.source, move.target + (COLUMNS if move.kind is MoveKind.FOUNDATION else 0)}
