"""The searches that the solver tries, in order. Varied restarts win more than one long search."""

import itertools
from collections.abc import Iterator

from games.engine import Position
from games.solver import weights
from games.solver.packing import pack_state, pack_stock
from games.solver.tree import Style, Tree

SMALLEST = 5_000
LARGEST = 800_000
"""Positions in one search. This bounds the solver's memory."""


def attempts(position: Position, *, compiled: bool) -> Iterator[Tree]:
    """Endless, and the same every time."""
    state, stock = pack_state(position), pack_stock(position.stock, position.rules)
    for number in itertools.count():
        capacity = min(SMALLEST << min(number, 8), LARGEST)
        style = Style(weights.load("solver"), 2, 31, 1 + number * 7 % 40)
        yield Tree(state, stock, style, capacity, compiled=compiled)
