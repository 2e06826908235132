"""One search: its memory, and the way to run it and read it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.engine import Move
from games.solver import compiler
from games.solver.kernel import features, layout, search
from games.solver.packing import unpack_move
from games.solver.weights import Weights


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """How a search chooses the next position to look at."""

    weights: Weights
    move_cost: int = 1
    noise: int = 0
    salt: int = 0
    turn: int = 1
    blind: bool = False


class Tree:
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

    def line_to(self, node: int) -> tuple[Move, ...]:
        moves = []
        while node != layout.ROOT:
            moves.append(unpack_move(int(self._nodes[node, layout.MOVE])))
            node = int(self._nodes[node, layout.PARENT])
        return tuple(reversed(moves))
