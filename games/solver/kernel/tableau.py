"""How a position and a move are packed into flat buffers, and the rules on them.

Cards fall into two families that never meet in a run: black odd with red even, and the rest.
Suits matter only for Aces, so a run is known by its two ends, its family and its Ace's suit.
In every function, `at` is where a state starts in `states`.
"""

from typing import Protocol

from games.engine.cards import ACE, KING
from games.engine.rules import COLUMNS, FOUNDATIONS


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
STAGES = 8  # a state's stage is its number of rows left

# A move is source << 4 | target, where targets 0 to 9 are columns.
SOURCE_SHIFT = 4
TARGET = 15
TO_FOUNDATION = 10
TO_SEQUENCE = 14
DEAL = 15
MOST_MOVES = 160


def ace_kind(run: int) -> int:
    """The first foundation that the Ace of this run could start."""
    return (run >> FAMILY_SHIFT & 1) * 2 + (1 if run & SECOND_SUIT else 0)


def list_moves(states: Buffer, at: int, blind: int, moves: Buffer) -> int:
    """Fill `moves` and count them.

    Proofs of a loss rest on this: unless `blind`, a legal move is left out only if it gives away
    a needed Ace, or if its result mirrors that of another move or of not moving.
    """
    count = 0
    stock = states[at + STOCK]
    # Until the last row is dealt, it matters which of the empty columns a King takes.
    places_matter = stock > 0 and (blind == 0 or stock < COLUMNS)
    for source in range(COLUMNS):
        end = states[at + STARTS + source + 1]
        height = end - states[at + STARTS + source]
        run = states[at + end - 1]
        if height == 0 or run == UNSEEN:
            continue
        tail, head = run & RANK, (run & HEAD) >> HEAD_SHIFT
        move = source << SOURCE_SHIFT
        wants_space = head == KING and (height > 1 or places_matter)
        for target in range(COLUMNS):
            end = states[at + STARTS + target + 1]
            if end == states[at + STARTS + target]:
                fits = wants_space
                wants_space = wants_space and places_matter
            else:
                top = states[at + end - 1]
                fits = (top ^ run) & FAMILY == 0 and tail < top & RANK <= head + 1
            if fits:
                moves[count] = move + target
                count += 1
        by_colour = states[at + BY_COLOUR]
        first = ((run >> FAMILY_SHIFT ^ by_colour & tail - 1) & 1) * 2
        for pile in range(first, first + 2):
            if states[at + HEIGHTS + pile] == tail - 1 and (
                tail > ACE or by_colour == 1 or pile == ace_kind(run)
            ):
                moves[count] = move + TO_FOUNDATION + pile
                count += 1
                break
        if (
            head - tail == KING - ACE
            and states[at + SPARE_ACES + ace_kind(run)] > 0
            and states[at + SEQUENCES] < FOUNDATIONS
        ):
            moves[count] = move + TO_SEQUENCE
            count += 1
    if stock > 0 and blind == 0:
        moves[count] = DEAL
        count += 1
    return count


def play(states: Buffer, at: int, move: int, stock: Buffer, to: int) -> None:
    """Write at `to` the state after a legal move. The stock's last card is dealt first."""
    for index in range(STARTS):
        states[to + index] = states[at + index]
    source, target = move >> SOURCE_SHIFT, move & TARGET
    run = states[at + states[at + STARTS + source + 1] - 1]
    cut = (run & HEAD) >> HEAD_SHIFT  # the highest rank that leaves
    if target < COLUMNS:
        end = states[at + STARTS + target + 1]
        if end > states[at + STARTS + target]:
            cut = (states[at + end - 1] & RANK) - 1
    elif target < TO_SEQUENCE:
        cut = run & RANK
        states[to + HEIGHTS + target - TO_FOUNDATION] = cut
    elif target == TO_SEQUENCE:
        states[to + SPARE_ACES + ace_kind(run)] -= 1
        states[to + SEQUENCES] += 1

    end = RUNS
    for column in range(COLUMNS):
        start = end
        states[to + STARTS + column] = start
        for index in range(states[at + STARTS + column], states[at + STARTS + column + 1]):
            states[to + end] = states[at + index]
            end += 1
        arrival = UNSEEN
        if move == DEAL:
            if states[to + STOCK] > 0:
                states[to + STOCK] -= 1
                arrival = stock[states[to + STOCK]]
        elif column == target:
            arrival = run & ~HEAD | cut << HEAD_SHIFT
        elif column == source:
            if cut << HEAD_SHIFT == run & HEAD:
                end -= 1
            else:
                states[to + end - 1] = run & (HEAD | FAMILY) | cut + 1
        if arrival != UNSEEN:
            top = states[to + end - 1]
            joins = (top ^ arrival) & FAMILY == 0 and top & RANK == (
                (arrival & HEAD) >> HEAD_SHIFT
            ) + 1
            if end > start and joins:
                states[to + end - 1] = arrival & ~HEAD | top & HEAD
            else:
                states[to + end] = arrival
                end += 1
    states[to + STARTS + COLUMNS] = end
