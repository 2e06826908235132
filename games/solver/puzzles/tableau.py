"""The rules without the stock, on bytes: a proof visits thousands of positions.

A state is the ten columns, bottom card first, and then the heights of the four upward foundations
and the number of runs home. The planner's kernel will not do, since it leaves out unwise moves.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from games.engine import Card, Colour, Move, Position, Rules, Suit
from games.engine.cards import ACE, FRESH_DECK, KING
from games.engine.moves import TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE
from games.engine.rules import COLUMNS, FOUNDATION_SUITS, FOUNDATIONS

State = tuple[bytes, ...]

HOME = COLUMNS
RUNS_HOME = FOUNDATIONS
# A card builds on the one whose number is one higher. Only an Ace's suit matters.
RANK, FAMILY, SECOND_SUIT, FACE_DOWN = 15, 16, 32, 64


def pack(position: Position) -> State:
    columns = (
        bytes([*(_code(card) | FACE_DOWN for card in column.down), *map(_code, column.up)])
        for column in position.columns
    )
    return (*columns, bytes([*map(len, position.foundations), len(position.sequences)]))


def successors(state: State, rules: Rules) -> Iterator[tuple[Move, State, bool]]:
    """Each move, its result, and whether it turns a card. Of mirror images, only the first."""
    home = state[HOME]
    wanted = _wanted(rules, home)
    tops = [(target, column[-1]) for target, column in enumerate(state[:HOME]) if column]
    space = state.index(b"") if len(tops) < COLUMNS else None
    for source, card in tops:
        column = state[source]
        length, tail = _run_length(column), card & ~SECOND_SUIT
        for target, top in tops:
            if 0 < (count := top - tail) <= length and top & RANK != ACE:
                arrived = state[target] + column[-count:]
                yield _after(TO_COLUMN[source][target], state, count, target, arrived)
        if space is not None and column[-length] & RANK == KING and length < len(column):
            yield _after(TO_COLUMN[source][space], state, length, space, column[-length:])
        if (pile := wanted.get(card)) is not None:
            yield _after(TO_FOUNDATION[source][pile], state, 1, HOME, _raised(home, pile))
        if length == KING and home[RUNS_HOME] < FOUNDATIONS:
            yield _after(TO_SEQUENCE[source], state, KING, HOME, _raised(home, RUNS_HOME))


@lru_cache(maxsize=4096)
def pieces(column: bytes) -> int:
    """How many runs lie face up in a column. A move takes away one at most."""
    if not column or column[-1] & FACE_DOWN:
        return 0
    return 1 + pieces(column[: -_run_length(column)])


def _after(
    move: Move, state: State, count: int, target: int, arrived: bytes
) -> tuple[Move, State, bool]:
    piles, left = list(state), state[move.source][:-count]
    turned = bool(left) and left[-1] >= FACE_DOWN
    piles[move.source] = left[:-1] + bytes([left[-1] - FACE_DOWN]) if turned else left
    piles[target] = arrived
    return move, tuple(piles), turned


@lru_cache(maxsize=4096)
def _run_length(column: bytes) -> int:
    length, tail = 1, column[-1] & ~SECOND_SUIT
    while length < len(column) and column[-length - 1] == tail + length:
        length += 1
    return length


def _raised(home: bytes, pile: int) -> bytes:
    return home[:pile] + bytes([home[pile] + 1]) + home[pile + 1 :]


@lru_cache(maxsize=1024)
def _wanted(rules: Rules, home: bytes) -> dict[int, int]:
    """For each card that can go up, the first foundation that takes it."""
    return {
        code: pile
        for pile in reversed(range(FOUNDATIONS))
        for code in _taken(rules, FOUNDATION_SUITS[pile], home[pile])
    }


@cache
def _taken(rules: Rules, suit: Suit, height: int) -> set[int]:
    if height == KING:
        return set()
    return set(map(_code, filter(rules.need_at_height(suit, height).is_met_by, FRESH_DECK)))


def _code(card: Card) -> int:
    family = (card.rank + (card.colour is Colour.RED)) % 2
    second = card.rank == ACE and card.suit in (Suit.SPADES, Suit.DIAMONDS)
    return card.rank | family * FAMILY | second * SECOND_SUIT
