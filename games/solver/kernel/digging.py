"""How soon each run could be dug out, in an easier game.

There, a card that has once ended a run can take any number of others, and one empty column any
number of Kings. With no stock, a run that cannot leave even then never will.
"""

from games.engine.cards import KING
from games.engine.rules import COLUMNS, FOUNDATIONS
from games.solver.kernel.tableau import (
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


def dig(states: Buffer, at: int, scratch: Buffer, delays: int, ends: int, at_once: bool) -> None:
    """Write at `delays` the round in which each run leaves, and at `ends` where each column ends.

    A column loses one run a round, or with `at_once` all that it can, which gives the same ends
    sooner. Card sets use bit 16 * family + rank.
    """
    for index in range(RUNS, states[at + STARTS + COLUMNS]):
        scratch[delays + index] = NEVER
    for column in range(COLUMNS):
        scratch[ends + column] = states[at + STARTS + column + 1]
    reached = exposed = homeward = leaving = cleared = 0
    before = delay = -1
    while before != exposed + homeward:
        before = exposed + homeward  # each of them only grows
        for column in range(COLUMNS):
            start, end, free = states[at + STARTS + column], scratch[ends + column], leaving
            while end > start and states[at + end - 1] != UNSEEN:
                run = states[at + end - 1]
                shift = (run >> FAMILY_SHIFT & 1) * 16
                head, tail = 1 << shift + ((run & HEAD) >> HEAD_SHIFT), 1 << shift + (run & RANK)
                exposed |= tail
                reached |= 2 * head - tail
                if head & free == 0:
                    break
                end -= 1
                scratch[delays + end] = min(delay, NEVER - 1)
                free = leaving | exposed >> 1 if at_once else 0
                before = -1
            scratch[ends + column] = end
            cleared |= end == start
        for pile in range(FOUNDATIONS):
            for height in range(states[at + HEIGHTS + pile], KING):
                card = 2 << (pile >> 1 ^ states[at + BY_COLOUR] & height) * 16 + height
                if card & exposed == 0:
                    break
                homeward |= card
                exposed |= 2 * card & reached
        leaving = homeward | exposed >> 1
        for family in range(2):
            if cleared or reached >> 16 * family & _ALL_RANKS == _ALL_RANKS:
                leaving |= 1 << 16 * family + KING
        delay += 1


def is_deadlocked(states: Buffer, at: int, scratch: Buffer) -> bool:
    """A quick proof that a position with no stock and no unseen card is lost."""
    dig(states, at, scratch, COLUMNS, 0, at_once=True)
    left = 0
    for column in range(COLUMNS):
        left += scratch[column] - states[at + STARTS + column]
    return left > 0
