"""A small network that corrects the features' score. It uses integers, so every machine agrees.

Each group of inputs adds up its rows, and keeps what is positive. The groups of a kind are then
added together, and the three sums feed one hidden layer.
"""

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.kernel import inputs
from games.solver.kernel.inputs import BOUNDS, INPUTS, SITUATIONS
from games.solver.kernel.rows import WIDTH, Row, item, positive, row, total
from games.solver.kernel.tableau import STAGES, Buffer

KINDS = 3

# The network is one table, which starts with a row for each input.
HIDDEN = INPUTS  # a row for each number of the three sums
BIAS = HIDDEN + KINDS * WIDTH  # a row for each situation
OUTPUT = BIAS + SITUATIONS  # for each of those, a row for each sum and one for the hidden layer
ROWS = OUTPUT + SITUATIONS * (KINDS + 1)

INPUT_BITS = 9  # binary places in the inputs' rows, and in all that they add up to
HIDDEN_BITS = 11
OUTPUT_BITS = 4  # its weights are in points of score


def group(network: Buffer, scratch: Buffer, start: int, end: int) -> Row:
    values = row(network, scratch[start])
    for index in range(start + 1, end):
        values = values + row(network, scratch[index])
    return positive(values)


def evaluate(states: Buffer, at: int, weights: Buffer, network: Buffer, scratch: Buffer) -> int:
    """A state's score. `weights` has, for each stage, a number for each input."""
    situation = inputs.list_inputs(states, at, scratch)
    stage, score = situation % STAGES, 0
    for index in range(inputs.LISTS, scratch[BOUNDS + COLUMNS + 1]):
        score += weights[stage * INPUTS + scratch[index]]

    table = group(network, scratch, scratch[BOUNDS + COLUMNS], scratch[BOUNDS + COLUMNS + 1])
    columns = links = table * 0
    for at in range(BOUNDS, BOUNDS + COLUMNS):
        columns = columns + group(network, scratch, scratch[at], scratch[at + 1])
    for family in range(2):
        for link in range(16 * family + 1, 16 * family + KING + 1):
            start = inputs.LINK_LISTS + link * inputs.LINK_ROOM
            links = links + group(network, scratch, start, scratch[inputs.LINK_ENDS + link])

    hidden = table * 0
    for index in range(WIDTH):
        hidden = hidden + row(network, HIDDEN + index) * item(table, index)
        hidden = hidden + row(network, HIDDEN + WIDTH + index) * item(columns, index)
        hidden = hidden + row(network, HIDDEN + 2 * WIDTH + index) * item(links, index)
    hidden = positive((hidden >> HIDDEN_BITS) + row(network, BIAS + situation))

    output = OUTPUT + situation * (KINDS + 1)
    points = row(network, output) * table + row(network, output + 1) * columns
    points = points + row(network, output + 2) * links + row(network, output + 3) * hidden
    return score + (total(points) >> INPUT_BITS + OUTPUT_BITS)
