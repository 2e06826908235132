"""Between the engine's positions and moves, and the kernel's numbers."""

from collections.abc import Iterable, Sequence

from games.engine import Card, Colour, Move, Position, Rules, Suit
from games.engine.cards import ACE
from games.engine.moves import DEAL, TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE
from games.engine.rules import FOUNDATIONS
from games.solver.kernel import tableau
from games.solver.profiles import is_classic, spare_aces


def pack_card(card: Card, rules: Rules) -> int:
    """A run of one card."""
    family = (card.rank - ACE + (card.colour is Colour.RED)) % 2
    second = (
        card.rank == ACE and not is_classic(rules) and card.suit in (Suit.SPADES, Suit.DIAMONDS)
    )
    ends = card.rank << tableau.HEAD_SHIFT | card.rank
    return ends | family * tableau.FAMILY | second * tableau.SECOND_SUIT


def pack_stock(cards: Sequence[Card], rules: Rules) -> list[int]:
    return [pack_card(card, rules) for card in reversed(cards)]


def pack_state(position: Position, *, blind: bool = False) -> list[int]:
    """With `blind`, face-down cards are only counted."""
    rules = position.rules
    starts, runs = [tableau.RUNS], []
    for column in position.columns:
        runs += [tableau.UNSEEN if blind else pack_card(card, rules) for card in column.down]
        runs += _runs(column.up, rules)
        starts.append(tableau.RUNS + len(runs))
    return [
        *map(len, position.foundations),
        *(spare_aces(position, index) for index in range(FOUNDATIONS)),
        len(position.sequences),
        len(position.stock),
        int(is_classic(rules)),
        *starts,
        *runs,
    ]


def unpack_move(code: int) -> Move:
    source, target = code >> tableau.SOURCE_SHIFT, code & tableau.TARGET
    if target == tableau.DEAL:
        return DEAL
    if target == tableau.TO_SEQUENCE:
        return TO_SEQUENCE[source]
    if target >= tableau.TO_FOUNDATION:
        return TO_FOUNDATION[source][target - tableau.TO_FOUNDATION]
    return TO_COLUMN[source][target]


def _runs(cards: Iterable[Card], rules: Rules) -> list[int]:
    runs: list[int] = []
    below = None
    for card in cards:
        run = pack_card(card, rules)
        if below is not None and card.builds_on(below):
            run = run & ~tableau.HEAD | runs.pop() & tableau.HEAD
        runs.append(run)
        below = card
    return runs
