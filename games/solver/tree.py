"""The kernel's searches: their memory, and the way to run them and read them."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move, Position
from games.solver import compiler, weights
from games.solver.compiler import Search
from games.solver.kernel import features, inputs, search, tableau
from games.solver.packing import pack_state, pack_stock, unpack_move
from games.solver.weights import Evaluation, Weights

LONG = 800_000
"""Positions in the long search. This bounds the solver's memory."""

_SHORT = (6_000, 10_000, 10_000, 20_000, 10_000, 10_000, 40_000)
_NOISE = (31, 63, 63, 127)
_TURNS = (15, 30, 8, 22, 40)


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """How a search chooses the next position to look at."""

    weights: Weights
    move_cost: int = 1
    noise: int = 0
    salt: int = 0
    turn: int = 1
    blind: bool = False


class _Search:
    """The buffers that both of the kernel's searches start with. A node takes about 300 bytes."""

    def __init__(self, state: Sequence[int] | NDArray[np.int16], room: int) -> None:
        self._states = np.empty((room, tableau.STRIDE), np.int16)
        self._states[search.ROOT, : len(state)] = state
        self._nodes = np.zeros((room, search.NODE), np.int32)
        self._seen = np.zeros(1 << (2 * room).bit_length(), np.int32)
        self._control = np.zeros(search.CONTROL, np.int64)
        self._control[search.SIZE] = search.ROOT
        self._control[search.SLOT_MASK] = len(self._seen) - 1

    def _bind(self, function: Search, *own: NDArray[Any]) -> Callable[[int], int]:
        """Gives `function` its buffers, which live as long as this object does."""
        shared: list[NDArray[Any]] = [self._states, self._nodes, self._seen, self._control]
        self._arrays = [array.ravel() for array in (*shared, *own)]
        if native := compiler.compiled(function):
            return partial(native, *(array.ctypes.data for array in self._arrays))
        # A memoryview gives plain integers, which are quicker than numpy's and never overflow.
        return partial(function, *(array.data for array in self._arrays))

    @property
    def size(self) -> int:
        return int(self._control[search.SIZE])

    @property
    def states(self) -> NDArray[np.int16]:
        return self._states[: self.size]

    @property
    def scores(self) -> NDArray[np.int32]:
        return self._nodes[: self.size, search.SCORE]

    def line_to(self, node: int) -> tuple[Move, ...]:
        moves = []
        while node > search.ROOT:
            moves.append(unpack_move(int(self._nodes[node, search.MOVE])))
            node = int(self._nodes[node, search.PARENT])
        return tuple(reversed(moves))


class Tree(_Search):
    """Holds up to `capacity` positions, and searches them a slice at a time."""

    def __init__(self, position: Position, style: Style, capacity: int) -> None:
        super().__init__(pack_state(position, blind=style.blind), capacity + tableau.MOST_MOVES)
        stock = [] if style.blind else pack_stock(position.stock, position.rules)
        self.capacity = capacity
        self.winner = 0
        self.exhausted = False
        self._control[search.BLIND] = style.blind
        self._control[search.MOVE_COST] = style.move_cost
        self._control[search.NOISE] = style.noise
        self._control[search.SALT] = style.salt
        self._control[search.TURN] = style.turn
        moves = np.zeros(tableau.MOST_MOVES, np.int64)
        scratch = np.empty(features.SCRATCH, np.int64)
        buffers = np.array(stock, np.int16), style.weights, moves, scratch
        self._advance = self._bind(search.advance, *buffers)

    @property
    def finished(self) -> bool:
        return bool(self.winner) or self.exhausted or self.size >= self.capacity

    def grow(self, nodes: int | None = None) -> "Tree":
        """Look at about `nodes` more positions, or at as many as there is room for."""
        limit = self.capacity if nodes is None else min(self.size + nodes, self.capacity)
        outcome = self._advance(limit)
        self.winner = max(outcome, 0)
        self.exhausted = outcome == search.EXHAUSTED
        return self

    def reached_without(self, columns: Collection[int]) -> NDArray[np.bool_]:
        """For each node, whether its line takes no card from these columns."""
        reached = np.ones(self.size, np.bool_)
        for node in range(search.ROOT + 1, self.size):
            code, parent = self._nodes[node, search.MOVE], self._nodes[node, search.PARENT]
            reached[node] = reached[parent] and unpack_move(int(code)).source not in columns
        return reached


class Outlook(_Search):
    """Searches at once: `nodes` positions, or fewer if the last `patience` brought nothing."""

    def __init__(
        self,
        state: Sequence[int] | NDArray[np.int16],
        evaluation: Evaluation,
        nodes: int,
        patience: int | None = None,
    ) -> None:
        super().__init__(state, nodes + 1)
        self._control[search.PATIENCE] = patience or nodes
        queue = np.empty(nodes * search.MOVES_PER_NODE + tableau.MOST_MOVES + 2, np.int64)
        queue[0] = 0
        memory = np.zeros(2 * search.SIGNATURES, np.int32)
        moves, scratch = np.empty(tableau.MOST_MOVES, np.int64), np.empty(inputs.SCRATCH, np.int64)
        buffers = *evaluation, queue, memory, moves, scratch
        self.best = self._bind(search.look_ahead, *buffers)(nodes)
        self.wins = bool(self._control[search.WON])

    def best_within(self, moves: int) -> int:
        """Give the node with the best score among those that this many moves reach."""
        near = np.flatnonzero(self._nodes[: self.size, search.DEPTH] <= moves)[search.ROOT :]
        return int(near[self.scores[near].argmax()])


def attempts(position: Position) -> Iterator[tuple[Tree, int]]:
    """Trees, and how much to grow each now. Endless, and the same every time.

    Many short searches, each with its own noise, find more wins than one long one. But only a
    search that runs to its end proves a loss, so one long search takes turns with the short ones.
    """
    guide = weights.for_features(weights.SOLVER_URGE)
    long = None
    for number, size, noise, turn in zip(
        itertools.count(), *map(itertools.cycle, (_SHORT, _NOISE, _TURNS))
    ):
        salt = (number * 2 + 1) * 40503 % 2**16
        style = Style(guide, move_cost=3, noise=noise, salt=salt, turn=turn)
        yield Tree(position, style, size), size
        long = long or Tree(position, style, LONG)
        # With many rows to come there are too many lines to try them all.
        yield long, size if position.rows_left <= 2 else size // 8
