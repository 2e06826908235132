"""How a position, a move and a search are packed into flat buffers.

Cards fall into two families that never meet in a run: black odd with red even, and the rest.
Suits matter only for Aces, so a run is known by its two ends, its family and its Ace's suit.
"""

from typing import Protocol


class Buffer(Protocol):
    """Integers by index: a pointer in compiled code, a memoryview otherwise."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


# A run is one number: tail (lowest rank) | head << 4 | FAMILY | SECOND_SUIT.
RANK = 15
HEAD_SHIFT = 4
HEAD = RANK << HEAD_SHIFT
FAMILY_SHIFT = 8
FAMILY = 1 << FAMILY_SHIFT
SECOND_SUIT = FAMILY << 1  # it ends in A♠ or A♦, under rules that care
UNSEEN = 0  # a card that the player has not seen: it neither moves nor takes another

# A state is STRIDE numbers. Each face-down card is a run by itself.
HEIGHTS = 0  # of the four upward foundations
SPARE_ACES = 4  # for each foundation, how many Aces of its kind may still leave in a run
SEQUENCES = 8
STOCK = 9  # how many cards are left
BY_COLOUR = 10  # 1 if the upward foundations build in one colour
STARTS = 11  # where each column's runs start, bottom first, and where the last column ends
RUNS = 22
STRIDE = 128

# A move is source << 4 | target, where targets 0 to 9 are columns.
SOURCE_SHIFT = 4
TARGET = 15
TO_FOUNDATION = 10
TO_SEQUENCE = 14
DEAL = 15
MOST_MOVES = 160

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
STAGES = 8
CONTROL = QUEUES + STAGES

# How a slice of search ends, unless with the number of a winning node.
PAUSED = 0
EXHAUSTED = -1
