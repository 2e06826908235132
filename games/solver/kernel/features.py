"""What the evaluation looks at. A state's score is the sum of the weights of its features.

A run's depth is the number of runs that lie on it.
"""

from itertools import accumulate
from math import prod

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.kernel.tableau import (
    BY_COLOUR,
    FAMILY_SHIFT,
    HEAD,
    HEAD_SHIFT,
    HEIGHTS,
    RANK,
    SPARE_ACES,
    STARTS,
    STOCK,
    UNSEEN,
    Buffer,
)

RANKS = KING + 1
DEPTHS = 6
DEEPEST = DEPTHS - 2
NOWHERE = DEPTHS - 1
HEIGHT_LIMIT = 12
LOOK_AHEAD = 3

TABLES = {
    "run": (2, RANKS, RANKS),  # at the foot of a column?, head, tail
    "cover": (RANKS, DEPTHS),  # tail, depth
    "break": (2, 2 * RANKS),  # same family as the run below?, head less the tail of that run
    "block": (2, RANKS),  # same family?, head less the lowest such card below it
    "on_unseen": (RANKS,),  # head of a run with an unseen card somewhere below
    "own_parent": (RANKS,),  # head of a run with a card that would take it somewhere below
    "parent": (DEPTHS, DEPTHS),  # depth, least depth of a run that would take this one
    "due": (2, RANKS, 2),  # higher foundation?, tail less its height, covered?
    "unseen": (HEIGHT_LIMIT, DEPTHS),  # unseen cards in a column, runs on them
    "column": (2, HEIGHT_LIMIT),  # missed by the next row?, runs
    "spaces": (DEPTHS, DEPTHS),  # empty columns, Kings that want one
    "takers": (COLUMNS + 1,),  # different cards that the columns would take
    "height": (2, RANKS),  # higher foundation of its pair?, height
    "next": (2, LOOK_AHEAD, DEPTHS),  # higher foundation?, ranks ahead, least depth of that card
    "sequences": (3,),  # still to be made by a family
}
(
    RUN,
    COVER,
    BREAK,
    BLOCK,
    ON_UNSEEN,
    OWN_PARENT,
    PARENT,
    DUE,
    UNSEEN_PILE,
    COLUMN,
    SPACES,
    TAKERS,
    HEIGHT,
    NEXT,
    SEQUENCES_LEFT,
    FEATURES,
) = accumulate((prod(shape) for shape in TABLES.values()), initial=0)

# The scratch buffer starts with sets of cards, one for each depth: bit 16 * family + rank.
TAILS = 0
CARDS = DEPTHS
FOUND = 2 * DEPTHS
SCRATCH = FOUND + 1200


def least_depth(scratch: Buffer, sets: int, bit: int) -> int:
    depth = 0
    while depth < NOWHERE and scratch[sets + depth] >> bit & 1 == 0:
        depth += 1
    return depth


def index_cards(states: Buffer, at: int, scratch: Buffer) -> None:
    """Note which cards lie at each depth, and which of them end a run."""
    for index in range(FOUND):
        scratch[index] = 0
    for column in range(COLUMNS):
        end = states[at + STARTS + column + 1]
        for index in range(states[at + STARTS + column], end):
            run = states[at + index]
            shift = (run >> FAMILY_SHIFT & 1) * 16
            depth = min(end - 1 - index, DEEPEST)
            tail = 1 << (run & RANK)
            scratch[TAILS + depth] |= tail << shift
            scratch[CARDS + depth] |= (2 << ((run & HEAD) >> HEAD_SHIFT)) - tail << shift


def column_features(states: Buffer, at: int, column: int, scratch: Buffer, count: int) -> int:
    start, end = states[at + STARTS + column], states[at + STARTS + column + 1]
    unseen = below = beneath = 0
    lowest = other_lowest = RANKS  # in the family of the run below, and in the other
    for index in range(start, end):
        run = states[at + index]
        if run == UNSEEN:
            unseen += 1
            continue
        tail, head, family = run & RANK, (run & HEAD) >> HEAD_SHIFT, run >> FAMILY_SHIFT & 1
        depth = min(end - 1 - index, DEEPEST)
        scratch[count] = RUN + ((RANKS if index == start else 0) + head) * RANKS + tail
        scratch[count + 1] = COVER + tail * DEPTHS + depth
        count += 2
        same = 1 ^ family ^ below >> FAMILY_SHIFT & 1
        if same == 0:
            lowest, other_lowest = other_lowest, lowest
        if below != UNSEEN:
            scratch[count] = BREAK + same * 2 * RANKS + RANKS + head - (below & RANK)
            scratch[count + 1] = BLOCK + max(head - other_lowest + 1, 0)
            scratch[count + 2] = BLOCK + RANKS + max(head - lowest + 1, 0)
            count += 3
        if unseen > 0:
            scratch[count] = ON_UNSEEN + head
            count += 1
        if head < KING:
            parent = family * 16 + head + 1
            scratch[count] = PARENT + depth * DEPTHS + least_depth(scratch, TAILS, parent)
            count += 1
            if beneath >> parent & 1:
                scratch[count] = OWN_PARENT + head
                count += 1
        pair = at + HEIGHTS + (family ^ states[at + BY_COLOUR] & tail - 1) * 2
        low, high = min(states[pair], states[pair + 1]), max(states[pair], states[pair + 1])
        scratch[count] = DUE + max(tail - low, 0) * 2 + min(depth, 1)
        scratch[count + 1] = DUE + (RANKS + max(tail - high, 0)) * 2 + min(depth, 1)
        count += 2
        below, lowest = run, min(lowest, tail)
        beneath |= 1 << family * 16 + tail
    missed = HEIGHT_LIMIT if 0 < states[at + STOCK] <= column else 0
    scratch[count] = COLUMN + missed + min(end - start, HEIGHT_LIMIT - 1)
    if unseen == 0:
        return count + 1
    on_top = min(end - start - unseen, DEPTHS - 1)
    scratch[count + 1] = UNSEEN_PILE + min(unseen, HEIGHT_LIMIT - 1) * DEPTHS + on_top
    return count + 2


def table_features(states: Buffer, at: int, scratch: Buffer, count: int) -> int:
    spaces = kings = takers = 0
    for column in range(COLUMNS):
        start, end = states[at + STARTS + column], states[at + STARTS + column + 1]
        spaces += start == end
        for index in range(start + 1, end):
            kings += states[at + index] & HEAD == KING << HEAD_SHIFT
    tails = scratch[TAILS] & 0x3FFC3FFC  # Aces and unseen cards take nothing
    while tails:
        tails &= tails - 1
        takers += 1
    scratch[count] = SPACES + min(spaces, DEPTHS - 1) * DEPTHS + min(kings, DEPTHS - 1)
    scratch[count + 1] = TAKERS + takers
    count += 2
    for pair in range(2):
        spare = states[at + SPARE_ACES + 2 * pair] + states[at + SPARE_ACES + 2 * pair + 1]
        scratch[count] = SEQUENCES_LEFT + min(max(spare, 0), 2)
        count += 1
        first, second = states[at + HEIGHTS + 2 * pair], states[at + HEIGHTS + 2 * pair + 1]
        for higher in range(2):
            height = max(first, second) if higher else min(first, second)
            scratch[count] = HEIGHT + higher * RANKS + height
            count += 1
            for ahead in range(min(LOOK_AHEAD, KING - height)):
                family = pair ^ states[at + BY_COLOUR] & height + ahead
                depth = least_depth(scratch, CARDS, family * 16 + height + ahead + 1)
                scratch[count] = NEXT + (higher * LOOK_AHEAD + ahead) * DEPTHS + depth
                count += 1
    return count


def list_features(states: Buffer, at: int, scratch: Buffer) -> int:
    """Write a state's features in `scratch`, from FOUND on, and say where they end."""
    index_cards(states, at, scratch)
    count = FOUND
    for column in range(COLUMNS):
        count = column_features(states, at, column, scratch, count)
    return table_features(states, at, scratch, count)
