"""The searches that the solver tries, in order.

Many short searches, each with its own noise, find more wins than one long one. But only a search
that runs to its end proves a loss, so one long search takes turns with the short ones.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from games.engine import Position
from games.solver import weights
from games.solver.kernel.layout import STAGES
from games.solver.packing import pack_state, pack_stock
from games.solver.tree import Style, Tree

LONG = 800_000
"""Positions in the long search. This bounds the solver's memory."""

_DASH = 2_500
_SHORT = (6_000, 10_000, 10_000, 20_000, 10_000, 10_000, 40_000)
_NOISE = (31, 63, 63, 127)
_TURNS = (15, 30, 8, 22, 40)


def attempts(position: Position, *, compiled: bool) -> Iterator[tuple[Tree, int]]:
    """Trees, and how much to grow each now. Endless, and the same every time."""
    state, stock = pack_state(position), pack_stock(position.stock, position.rules)
    guide = weights.for_solver()
    long = None
    for number, size, noise, turn in zip(
        itertools.count(), *map(itertools.cycle, (_SHORT, _NOISE, _TURNS))
    ):
        salt = (number * 2 + 1) * 40503 % 2**16
        style = Style(guide, move_cost=3, noise=noise, salt=salt, turn=turn)
        yield Tree(state, stock, style, size, compiled=compiled), size
        long = long or Tree(state, stock, style, LONG, compiled=compiled)
        # With many rows to come there are too many lines to try them all.
        yield long, size if position.rows_left <= 2 else size // 8


def dash(position: Position) -> Tree:
    """A search small enough for plain Python. At this size, common sense alone wins most."""
    state, stock = pack_state(position), pack_stock(position.stock, position.rules)
    style = Style(np.tile(weights.common_sense(), (STAGES, 1)), move_cost=3, turn=25)
    return Tree(state, stock, style, _DASH, compiled=False)
