"""The kernel's searches: their memory, and the way to run them and read them."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move, Position
from games.solver import compiler, weights
from games.solver.kernel import features, inputs, layout, lookahead, search
from games.solver.packing import pack_state, pack_stock, unpack_move
from games.solver.weights import Evaluation, Weights

LONG = 800_000
"""Positions in the long search. This bounds the solver's memory."""

_DASH = 2_500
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
    _nodes: NDArray[np.int32]

    def line_to(self, node: int) -> tuple[Move, ...]:
        moves = []
        while node > layout.ROOT:
            moves.append(unpack_move(int(self._nodes[node, layout.MOVE])))
            node = int(self._nodes[node, layout.PARENT])
        return tuple(reversed(moves))


class Tree(_Search):
    """Holds up to `capacity` positions, at about 300 bytes each."""

    def __init__(
        self,
        state: Sequence[int],
        stock: Sequence[int],
        style: Style,
        capacity: int,
        *,
        compiled: bool = True,
    ) -> None:
        self.capacity = capacity
        self.winner = 0
        self.exhausted = False
        room = capacity + layout.MOST_MOVES
        self._states = np.empty((room, layout.STRIDE), np.int16)
        self._states[layout.ROOT, : len(state)] = state
        self._nodes = np.zeros((room, layout.NODE), np.int32)
        self._control = np.zeros(layout.CONTROL, np.int64)
        self._control[layout.SIZE] = layout.ROOT
        self._control[layout.BLIND] = style.blind
        self._control[layout.MOVE_COST] = style.move_cost
        self._control[layout.NOISE] = style.noise
        self._control[layout.SALT] = style.salt
        self._control[layout.TURN] = style.turn
        slots = 1 << (2 * room).bit_length()
        self._control[layout.SLOT_MASK] = slots - 1
        self._arrays = (
            self._states.ravel(),
            self._nodes.ravel(),
            np.zeros(slots, np.int32),
            self._control,
            np.array(stock, np.int16),
            style.weights.ravel(),
            np.zeros(layout.MOST_MOVES, np.int64),
            np.empty(features.SCRATCH, np.int64),
        )
        advance = compiler.compiled(search.advance) if compiled else None
        self._advance: Callable[..., int] = advance or search.advance
        # A memoryview gives plain integers, which are quicker than numpy's and never overflow.
        self._buffers = [array.ctypes.data if advance else array.data for array in self._arrays]

    @property
    def size(self) -> int:
        return int(self._control[layout.SIZE])

    @property
    def finished(self) -> bool:
        return bool(self.winner) or self.exhausted or self.size >= self.capacity

    @property
    def states(self) -> NDArray[np.int16]:
        return self._states[: self.size]

    @property
    def scores(self) -> NDArray[np.int32]:
        return self._nodes[: self.size, layout.SCORE]

    def grow(self, nodes: int | None = None) -> "Tree":
        """Look at about `nodes` more positions, or at as many as there is room for."""
        limit = self.capacity if nodes is None else min(self.size + nodes, self.capacity)
        outcome = self._advance(*self._buffers, limit)
        self.winner = max(outcome, 0)
        self.exhausted = outcome == layout.EXHAUSTED
        return self

    def reached_without(self, columns: Collection[int]) -> NDArray[np.bool_]:
        """For each node, whether its line takes no card from these columns."""
        reached = np.ones(self.size, np.bool_)
        for node in range(layout.ROOT + 1, self.size):
            code, parent = self._nodes[node, layout.MOVE], self._nodes[node, layout.PARENT]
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
        *,
        compiled: bool = True,
    ) -> None:
        states = np.empty((nodes + 1, layout.STRIDE), np.int16)
        states[layout.ROOT, : len(state)] = state
        self._nodes = np.empty((nodes + 1, layout.NODE), np.int32)
        slots = 1 << (2 * nodes).bit_length()
        control = np.zeros(lookahead.CONTROL, np.int64)
        control[lookahead.PATIENCE] = patience or nodes
        control[lookahead.SLOT_MASK] = slots - 1
        queue = np.empty(nodes * lookahead.MOVES_PER_NODE + layout.MOST_MOVES + 2, np.int64)
        queue[0] = 0
        network = evaluation.network.ravel()
        arrays = (
            states.ravel(),
            self._nodes.ravel(),
            np.zeros(slots, np.int32),
            control,
            evaluation.weights.ravel(),
            network,
            queue,
            np.zeros(2 * lookahead.SIGNATURES, np.int32),
            np.empty(layout.MOST_MOVES, np.int64),
            np.empty(inputs.SCRATCH, np.int64),
        )
        if look_ahead := compiled and compiler.compiled(lookahead.look_ahead):
            self.best = look_ahead(*(array.ctypes.data for array in arrays), nodes)
        else:
            # A memoryview gives plain integers, but the network is read a row at a time.
            buffers = [each if each is network else each.data for each in arrays]
            arguments: list[Any] = [*buffers, nodes]
            self.best = lookahead.look_ahead(*arguments)
        self.wins = bool(control[lookahead.WON])
        self.states = states[: control[lookahead.SIZE]]
        self.scores = self._nodes[: control[lookahead.SIZE], layout.SCORE]


def attempts(position: Position, *, compiled: bool) -> Iterator[tuple[Tree, int]]:
    """Trees, and how much to grow each now. Endless, and the same every time.

    Many short searches, each with its own noise, find more wins than one long one. But only a
    search that runs to its end proves a loss, so one long search takes turns with the short ones.
    """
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
    style = Style(np.tile(weights.common_sense(), (layout.STAGES, 1)), move_cost=3, turn=25)
    return Tree(state, stock, style, _DASH, compiled=False)
