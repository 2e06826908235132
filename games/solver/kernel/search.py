"""The two best-first searches: the solver's `advance`, and the hints' `look_ahead`."""

from games.engine.rules import COLUMNS
from games.solver.kernel import tableau
from games.solver.kernel.digging import is_deadlocked
from games.solver.kernel.features import FEATURES, FOUND, list_features
from games.solver.kernel.inputs import turns_a_card
from games.solver.kernel.network import evaluate
from games.solver.kernel.tableau import RUNS, STAGES, STARTS, STOCK, STRIDE, Buffer

# A node of the search tree is NODE numbers, and has the state with the same index.
PARENT = 0
MOVE = 1
DEPTH = 2
SCORE = 3
LEFT = 4
RIGHT = 5
NODE = 6
ROOT = 1  # node 0 stands for none

# The settings and the progress of a search, so that it can be run in slices.
SIZE = 0  # the next free node
BLIND = 1  # 1 to plan as a player must: no dealing, and no hope of moving an unseen card
MOVE_COST = 2
NOISE = 3  # a mask for the bits of a state's hash that are added to its score
SALT = 4  # below 2**16; each value gives different noise
TURN = 5  # how many nodes to expand in one queue before going on to the next
CLOCK = 6
SLOT_MASK = 7  # the size of the hash table, less one
PATIENCE = 8  # how many nodes a look ahead goes on for after the best so far
WON = 9  # 1 once a look ahead has found a win
QUEUES = 10  # for each number of rows left, the best node not yet expanded
CONTROL = QUEUES + STAGES

# How a slice of search ends, unless with the number of a winning node.
PAUSED = 0
EXHAUSTED = -1

# What steers a look ahead.
COST_OF_A_MOVE = 3
CURIOSITY = 70  # the gain expected of a move never tried
BOREDOM = 50  # what each try takes off that
MOVES_PER_NODE = 12  # room in the queue
MOST_TRIES = 30  # that count: each one puts all the like moves in the queue out of order
SIGNATURES = 4096  # the memory has a gain and a count of tries for each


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


def note(nodes: Buffer, node: int, parent: int, move: int, depth: int, score: int) -> None:
    nodes[node * NODE + PARENT] = parent
    nodes[node * NODE + MOVE] = move
    nodes[node * NODE + DEPTH] = depth
    nodes[node * NODE + SCORE] = score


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
    """Search until there are `limit` nodes. Gives a winning node, PAUSED or EXHAUSTED.

    There is a queue for each number of rows left. They take turns, so that tidy early positions
    never crowd out freshly dealt ones. Only states proved lost are dropped, and states are
    compared in full, so empty queues prove a loss.
    """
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
            count = tableau.list_moves(states, parent * STRIDE, control[BLIND], moves)

        for index in range(count):
            node = control[SIZE]
            at, entry = node * STRIDE, node * NODE
            if parent:
                tableau.play(states, parent * STRIDE, moves[index], stock, at)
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
            note(nodes, node, parent, moves[index], depth, score)
            nodes[entry + LEFT] = nodes[entry + RIGHT] = 0
            control[QUEUES + stage] = merge(nodes, control[QUEUES + stage], node)
            if states[at + STARTS + COLUMNS] == RUNS and states[at + STOCK] == 0:
                return node
    return PAUSED


def push(queue: Buffer, entry: int) -> None:
    """The queue is a binary heap, with its length in place 0."""
    queue[0] += 1
    place = queue[0]
    while place > 1 and queue[place >> 1] < entry:
        queue[place] = queue[place >> 1]
        place >>= 1
    queue[place] = entry


def pop(queue: Buffer) -> int:
    first, last = queue[1], queue[queue[0]]
    queue[0] -= 1
    place, length = 1, queue[0]
    while 2 * place <= length:
        child = 2 * place + (queue[2 * place + 1] > queue[2 * place])
        if queue[child] <= last:
            break
        queue[place] = queue[child]
        place = child
    queue[place] = last
    return first


def signature(states: Buffer, at: int, move: int) -> int:
    """Where the memory keeps this move of these cards. Two may share a place."""
    source, target = move >> tableau.SOURCE_SHIFT, move & tableau.TARGET
    end = states[at + STARTS + source + 1]
    code = (move * 1024 + states[at + end - 1]) * 32 + end - states[at + STARTS + source]
    if target < COLUMNS and states[at + STARTS + target + 1] > states[at + STARTS + target]:
        code = code * 31 + states[at + states[at + STARTS + target + 1] - 1]
    return (code * 2654435761 >> 20) % SIGNATURES * 2


def entry_for(nodes: Buffer, memory: Buffer, node: int, move: int, slot: int, best: int) -> int:
    """A move from a node, below the score that it is expected to reach."""
    expected = nodes[node * NODE + SCORE] + CURIOSITY + memory[slot]
    if node != best:
        expected -= memory[slot + 1] * BOREDOM
    return expected * 2**32 + node * 256 + move


def is_an_aim(states: Buffer, at: int) -> bool:
    """Whether a plan may end here: with a deal, a card to turn, or more cards home."""
    if states[at + STOCK] > 0:
        return True
    for index in range(STOCK):
        if states[at + index] != states[ROOT * STRIDE + index]:
            return True
    return turns_a_card(states, at)


def look_ahead(
    states: Buffer,
    nodes: Buffer,
    seen: Buffer,
    control: Buffer,
    weights: Buffer,
    network: Buffer,
    queue: Buffer,
    memory: Buffer,
    moves: Buffer,
    scratch: Buffer,
    limit: int,
) -> int:
    """Search up to `limit` nodes among the cards in sight. Gives the best to aim for, or else 0.

    A move does much the same wherever it is made, so the queue holds moves not yet made, ranked by
    what each gained last time. One that has often been tried waits longer. That keeps the search
    from going through every combination of a few harmless moves.
    """
    node, parent, move, slot, best = ROOT, 0, 0, 0, 0
    while True:
        at = node * STRIDE
        depth = nodes[parent * NODE + DEPTH] + 1 if parent else 0
        twin = -remember(states, node, seen, control[SLOT_MASK])
        if twin > 0:
            saved = nodes[twin * NODE + DEPTH] - depth
            if saved > 0:
                score = nodes[twin * NODE + SCORE] + saved * COST_OF_A_MOVE
                note(nodes, twin, parent, move, depth, score)
        else:
            score = evaluate(states, at, weights, network, scratch) - depth * COST_OF_A_MOVE
            note(nodes, node, parent, move, depth, score)
            control[SIZE] = node + 1
            if states[at + STARTS + COLUMNS] == RUNS and states[at + STOCK] == 0:
                control[WON] = 1
                return node
            if parent:
                memory[slot] = score - nodes[parent * NODE + SCORE] - CURIOSITY
            if (best == 0 or score > nodes[best * NODE + SCORE]) and is_an_aim(states, at):
                best = node
            full = queue[0] > limit * MOVES_PER_NODE
            if full or node >= limit or (best and node >= best + control[PATIENCE]):
                return best
            for index in range(tableau.list_moves(states, at, 1, moves)):
                slot = signature(states, at, moves[index])
                push(queue, entry_for(nodes, memory, node, moves[index], slot, best))
            node += 1

        while True:
            if queue[0] == 0:
                return best
            first = pop(queue)
            parent, move = first >> 8 & 0xFFFFFF, first & 255
            slot = signature(states, parent * STRIDE, move)
            now = entry_for(nodes, memory, parent, move, slot, best)
            if now >= first or now >= queue[1]:
                break
            push(queue, now)
        memory[slot + 1] = min(memory[slot + 1] + 1, MOST_TRIES)
        tableau.play(states, parent * STRIDE, move, states, node * STRIDE)
