"""How soon each run could be dug out, in an easier game.

There, a card that has once ended a run can take any number of others, and one empty column any
number of Kings. With no stock, a run that cannot leave even then never will.
"""

from games.engine.cards import KING
from games.engine.rules import COLUMNS, FOUNDATIONS
from games.solver.kernel.layout import (
    BY_COLOUR,
    FAMILY_SHIFT,
    HEAD,
    HEAD_SHIFT,
    HEIGHTS,
    RANK,
    RUNS,
    STARTS,
    UNSEEN,
    Buffer,
)

DELAYS = 6
NEVER = DELAYS - 1

_ALL_RANKS = (2 << KING) - 2


def dig(states: Buffer, at: int, scratch: Buffer, delays: int, ends: int) -> None:
    """Write at `delays` the round in which each run leaves. A column loses one run a round.

    At `ends` is where each column then ends. Card sets use bit 16 * family + rank.
    """
    for index in range(RUNS, states[at + STARTS + COLUMNS]):
        scratch[delays + index] = NEVER
    for column in range(COLUMNS):
        scratch[ends + column] = states[at + STARTS + column + 1]
    reached = exposed = homeward = cleared = delay = 0
    before = -1
    while before != exposed + homeward:
        before = exposed + homeward  # each of them only grows
        for column in range(COLUMNS):
            run = states[at + scratch[ends + column] - 1]
            if scratch[ends + column] == states[at + STARTS + column]:
                cleared = 1
            elif run != UNSEEN:
                shift = (run >> FAMILY_SHIFT & 1) * 16
                tail = 1 << shift + (run & RANK)
                exposed |= tail
                reached |= (2 << shift + ((run & HEAD) >> HEAD_SHIFT)) - tail
        for pile in range(FOUNDATIONS):
            for height in range(states[at + HEIGHTS + pile], KING):
                card = 2 << (pile >> 1 ^ states[at + BY_COLOUR] & height) * 16 + height
                if card & exposed == 0:
                    break
                homeward |= card
                exposed |= 2 * card & reached
        leaving = (homeward | exposed >> 1) & ~0x10001
        for family in range(2):
            if cleared or reached >> 16 * family & _ALL_RANKS == _ALL_RANKS:
                leaving |= 1 << 16 * family + KING
        for column in range(COLUMNS):
            top = scratch[ends + column] - 1
            run = states[at + top]
            head = (run >> FAMILY_SHIFT & 1) * 16 + ((run & HEAD) >> HEAD_SHIFT)
            if leaving >> head & 1 and top >= states[at + STARTS + column]:
                scratch[delays + top] = min(delay, NEVER - 1)
                scratch[ends + column] = top
                before = -1
        delay += 1


def is_deadlocked(states: Buffer, at: int, scratch: Buffer) -> bool:
    """A quick proof that a position with no stock and no unseen card is lost."""
    dig(states, at, scratch, COLUMNS, 0)
    left = 0
    for column in range(COLUMNS):
        left += scratch[column] - states[at + STARTS + column]
    return left > 0
