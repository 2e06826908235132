"""A quick proof that a position with no stock is lost.

It plays an easier game, where a card that has once ended a run can take any number of others,
and one empty column any number of Kings. A run that cannot leave even then never will.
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
    STARTS,
    Buffer,
)

_ALL_RANKS = (2 << KING) - 2


def is_deadlocked(states: Buffer, at: int, ends: Buffer) -> bool:
    """Uses `ends` for where each column ends so far. Card sets use bit 16 * family + rank."""
    for column in range(COLUMNS):
        ends[column] = states[at + STARTS + column + 1]
    reached = exposed = homeward = cleared = 0
    changed = True
    while changed:
        before = exposed + reached + homeward + cleared  # each of them only grows
        changed = False
        for column in range(COLUMNS):
            while ends[column] > states[at + STARTS + column]:
                run = states[at + ends[column] - 1]
                shift = (run >> FAMILY_SHIFT & 1) * 16
                rank = (run & HEAD) >> HEAD_SHIFT
                head, tail = 1 << shift + rank, 1 << shift + (run & RANK)
                exposed |= tail
                reached |= 2 * head - tail
                king_leaves = cleared != 0 or reached >> shift & _ALL_RANKS == _ALL_RANKS
                if not (head & (homeward | exposed >> 1) or (rank == KING and king_leaves)):
                    break
                ends[column] -= 1
                changed = True
            if ends[column] == states[at + STARTS + column]:
                cleared |= 1 << column
        for pile in range(FOUNDATIONS):
            for height in range(states[at + HEIGHTS + pile], KING):
                card = 2 << (pile >> 1 ^ states[at + BY_COLOUR] & height) * 16 + height
                if card & exposed == 0:
                    break
                homeward |= card
                exposed |= 2 * card & reached
        changed = changed or before != exposed + reached + homeward + cleared
    return cleared != (1 << COLUMNS) - 1
