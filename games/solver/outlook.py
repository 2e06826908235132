"""One look ahead by the hints: its memory, and the way to run it and read it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move
from games.solver import compiler
from games.solver.evaluation import Evaluation
from games.solver.kernel import inputs, layout, lookahead
from games.solver.packing import unpack_move


class Outlook:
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
        control[lookahead.MOVE_COST] = evaluation.move_cost
        control[lookahead.CURIOSITY] = evaluation.curiosity
        control[lookahead.BOREDOM] = evaluation.boredom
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
        self.depths = self._nodes[: control[lookahead.SIZE], layout.DEPTH]

    def line_to(self, node: int) -> tuple[Move, ...]:
        moves = []
        while node > layout.ROOT:
            moves.append(unpack_move(int(self._nodes[node, layout.MOVE])))
            node = int(self._nodes[node, layout.PARENT])
        return tuple(reversed(moves))
