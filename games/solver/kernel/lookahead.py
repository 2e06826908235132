"""The hints' search: best-first among the cards in sight, up to the next deal.

A move does much the same wherever it is made, so the queue holds moves not yet made, ranked by
what each gained last time. One that has often been tried waits longer. That keeps the search from
going through every combination of a few harmless moves.
"""

from games.engine.rules import COLUMNS
from games.solver.kernel.inputs import turns_a_card
from games.solver.kernel.layout import (
    DEPTH,
    MOVE,
    NODE,
    PARENT,
    PATIENCE,
    ROOT,
    RUNS,
    SCORE,
    SIZE,
    SLOT_MASK,
    SOURCE_SHIFT,
    STARTS,
    STOCK,
    STRIDE,
    TARGET,
    WON,
    Buffer,
)
from games.solver.kernel.moves import list_moves, play
from games.solver.kernel.network import evaluate
from games.solver.kernel.search import remember

MOVE_COST = 3
CURIOSITY = 30  # the gain expected of a move never tried
BOREDOM = 25  # what each try takes off that
MOVES_PER_NODE = 12  # room in the queue
MOST_TRIES = 10  # that count: each one puts all the like moves in the queue out of order
SIGNATURES = 4096  # the memory has a gain and a count of tries for each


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
    source, target = move >> SOURCE_SHIFT, move & TARGET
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


def note(nodes: Buffer, node: int, parent: int, move: int, depth: int, score: int) -> None:
    nodes[node * NODE + PARENT] = parent
    nodes[node * NODE + MOVE] = move
    nodes[node * NODE + DEPTH] = depth
    nodes[node * NODE + SCORE] = score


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
    """Search up to `limit` nodes from ROOT. Gives the best to aim for, or 0 if there is none."""
    node, parent, move, slot, best = ROOT, 0, 0, 0, 0
    while True:
        at = node * STRIDE
        depth = nodes[parent * NODE + DEPTH] + 1 if parent else 0
        twin = -remember(states, node, seen, control[SLOT_MASK])
        if twin > 0:
            saved = nodes[twin * NODE + DEPTH] - depth
            if saved > 0:
                score = nodes[twin * NODE + SCORE] + saved * MOVE_COST
                note(nodes, twin, parent, move, depth, score)
        else:
            score = evaluate(states, at, weights, network, scratch) - depth * MOVE_COST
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
            for index in range(list_moves(states, at, 1, moves)):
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
        play(states, parent * STRIDE, move, states, node * STRIDE)
