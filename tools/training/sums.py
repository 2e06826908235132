"""The network's first layer and its gradient, compiled, for a batch of states."""

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.compiler import register_kernel
from games.solver.kernel.inputs import (
    BOUNDS,
    INPUTS,
    LINK_ENDS,
    LINK_LISTS,
    LINK_ROOM,
    LISTS,
    list_inputs,
)
from games.solver.kernel.network import KINDS, group
from games.solver.kernel.rows import row
from games.solver.kernel.tableau import STAGES
from games.solver.vectors import ROW, VECTOR, RowType, define

register_kernel()
_GROUPS = 1 + COLUMNS + 2 * KING
_compiled = njit(cache=True, error_model="numpy")


@intrinsic
def pointer(_, array):
    def build(context, builder, signature, values):
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), build


@intrinsic
def add_to_row(_, table, number, values):
    def build(context, builder, signature, values):
        place = builder.gep(builder.bitcast(values[0], VECTOR.as_pointer()), [values[1]])
        builder.store(builder.add(builder.load(place, align=4), values[2]), place, align=4)

    return types.void(table, types.int64, values), build


def where_active(activity, values):
    raise NotImplementedError("Only for compiled code.")


@define(where_active, (RowType, RowType), ROW)
def _where_active(builder, activity, values):
    return builder.select(builder.icmp_signed(">", activity, VECTOR(None)), values, VECTOR(None))


@_compiled
def span(scratch, number):
    """A group's kind, and where its list starts and ends."""
    if number <= COLUMNS:
        return int(number < COLUMNS), scratch[BOUNDS + number], scratch[BOUNDS + number + 1]
    family, rank = divmod(number - COLUMNS - 1, KING)
    link = 16 * family + rank + 1
    return 2, LINK_LISTS + link * LINK_ROOM, scratch[LINK_ENDS + link]


@_compiled
def forward(states, weights, table, lists, sums):
    """Fills in each state's `lists` and `sums`. Gives their situations, and features' scores."""
    situations, scores = np.zeros(len(states), np.int64), np.zeros(len(states), np.float32)
    for sample in range(len(states)):
        state, scratch = pointer(states[sample]), pointer(lists[sample])
        situations[sample] = list_inputs(state, 0, scratch)
        stage, score = situations[sample] % STAGES, 0
        for index in range(LISTS, scratch[BOUNDS + COLUMNS + 1]):
            score += pointer(weights)[stage * INPUTS + scratch[index]]
        scores[sample] = score
        for number in range(_GROUPS):
            kind, start, end = span(scratch, number)
            activity = group(pointer(table), scratch, start, end)
            add_to_row(pointer(sums), sample * KINDS + kind, activity)
    return situations, scores


@_compiled
def backward(table, lists, slopes, gradient):
    """From the `slopes` of each state's sums to the `gradient` of the table."""
    for sample in range(len(slopes)):
        scratch = pointer(lists[sample])
        for number in range(_GROUPS):
            kind, start, end = span(scratch, number)
            activity = group(pointer(table), scratch, start, end)
            slope = where_active(activity, row(pointer(slopes), sample * KINDS + kind))
            for index in range(start, end):
                add_to_row(pointer(gradient), scratch[index], slope)
