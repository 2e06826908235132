"""Best-first search with one queue for each number of stock rows left.

The queues take turns, so that tidy early positions never crowd out freshly dealt ones. Only
states proved lost are dropped, and states are compared in full, so empty queues prove a loss.
"""

from games.engine.rules import COLUMNS
from games.solver.kernel.digging import is_deadlocked
from games.solver.kernel.features import FEATURES, FOUND, list_features
from games.solver.kernel.layout import (
    BLIND,
    CLOCK,
    DEPTH,
    EXHAUSTED,
    LEFT,
    MOVE,
    MOVE_COST,
    NODE,
    NOISE,
    PARENT,
    PAUSED,
    QUEUES,
    RIGHT,
    ROOT,
    RUNS,
    SALT,
    SCORE,
    SIZE,
    SLOT_MASK,
    STAGES,
    STARTS,
    STOCK,
    STRIDE,
    TURN,
    Buffer,
)
from games.solver.kernel.moves import list_moves, play


def merge(nodes: Buffer, first: int, second: int) -> int:
    """Join two skew heaps, best score on top. Node 0 lends its link to hold the result."""
    link = LEFT
    while first and second:
        if nodes[second * NODE + SCORE] > nodes[first * NODE + SCORE]:
            first, second = second, first
        nodes[link] = first
        link = first * NODE + LEFT
        rest = nodes[first * NODE + RIGHT]
        nodes[first * NODE + RIGHT] = nodes[link]
        first = rest
    nodes[link] = first + second
    return nodes[LEFT]


def remember(states: Buffer, node: int, seen: Buffer, mask: int) -> int:
    """Enter a node in the hash table. Gives its hash, or minus the node that has its state."""
    at = node * STRIDE
    length = states[at + STARTS + COLUMNS]
    code = 0
    for index in range(length):
        code = (code * 1000003 + states[at + index]) & 0xFFFFFFFFFF
    code = (code ^ code >> 19) * 1000003 >> 16
    slot = code & mask
    while seen[slot]:
        other = seen[slot] * STRIDE
        index = length - 1
        while index >= 0 and states[other + index] == states[at + index]:
            index -= 1
        if index < 0:
            return -seen[slot]
        slot = slot + 1 & mask
    seen[slot] = node
    return code


def advance(
    states: Buffer,
    nodes: Buffer,
    seen: Buffer,
    control: Buffer,
    stock: Buffer,
    weights: Buffer,
    moves: Buffer,
    scratch: Buffer,
    limit: int,
) -> int:
    """Search until there are `limit` nodes. Gives a winning node, PAUSED or EXHAUSTED."""
    while control[SIZE] < limit:
        parent, count = 0, 1  # the root is entered as the one child of no node
        if control[SIZE] > ROOT:
            for _ in range(STAGES + 1):
                queue = QUEUES + STAGES - 1 - control[CLOCK] // control[TURN] % STAGES
                parent = control[queue]
                if parent:
                    break
                control[CLOCK] += control[TURN] - control[CLOCK] % control[TURN]
            if parent == 0:
                return EXHAUSTED
            control[CLOCK] += 1
            control[queue] = merge(nodes, nodes[parent * NODE + LEFT], nodes[parent * NODE + RIGHT])
            count = list_moves(states, parent * STRIDE, control[BLIND], moves)

        for index in range(count):
            node = control[SIZE]
            at, entry = node * STRIDE, node * NODE
            if parent:
                play(states, parent * STRIDE, moves[index], stock, at)
            code = remember(states, node, seen, control[SLOT_MASK])
            if code < 0:
                continue
            control[SIZE] += 1
            if (
                control[BLIND] == 0
                and states[at + STOCK] == 0
                and is_deadlocked(states, at, scratch)
            ):
                continue
            depth = nodes[parent * NODE + DEPTH] + 1
            stage = min((states[at + STOCK] + COLUMNS - 1) // COLUMNS, STAGES - 1)
            score = (code * control[SALT] >> 16 & control[NOISE]) - depth * control[MOVE_COST]
            for feature in range(FOUND, list_features(states, at, scratch)):
                score += weights[stage * FEATURES + scratch[feature]]
            nodes[entry + PARENT] = parent
            nodes[entry + MOVE] = moves[index]
            nodes[entry + DEPTH] = depth
            nodes[entry + SCORE] = score
            nodes[entry + LEFT] = nodes[entry + RIGHT] = 0
            control[QUEUES + stage] = merge(nodes, control[QUEUES + stage], node)
            if states[at + STARTS + COLUMNS] == RUNS and states[at + STOCK] == 0:
                return node
    return PAUSED
