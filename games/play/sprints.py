"""Where a sprint starts: near the end of a game that the hints win."""

from collections.abc import Sequence

from games.engine import Move
from games.engine.moves import DEAL

MOVES_LEFT = range(30, 71)
"""Enough to part the players, and few enough for five minutes."""


def sprint_prefix(line: Sequence[Move]) -> Sequence[Move] | None:
    """A winning line up to its last row but one or, if that leaves too much, its last row.

    The line must be the hints' own. They remember nothing, so they then win from any point of it.
    """
    after_rows = [index for index, move in enumerate(line, 1) if move == DEAL]
    return next((line[:cut] for cut in after_rows[-2:] if len(line) - cut in MOVES_LEFT), None)
