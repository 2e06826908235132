"""From what a player sees to a position that would look the same."""

from collections import Counter
from itertools import islice

from games.engine import BadNotation, Card, Column, Position, Rules, View
from games.engine.cards import FRESH_DECK, KING, Cards
from games.engine.rules import COLUMNS, FOUNDATIONS


def imagine(view: View, rules: Rules) -> Position:
    """The unseen cards fill the hidden places in the order of a fresh deck."""
    ups = [_cards(column["up"]) for column in view["columns"]]
    foundations = tuple(map(_cards, view["foundations"]))
    sequences = tuple(map(_cards, view["sequences"]))
    if len(ups) != COLUMNS or len(foundations) != FOUNDATIONS:
        raise BadNotation(f"A view has {COLUMNS} columns and {FOUNDATIONS} upward foundations.")
    if len(sequences) > FOUNDATIONS or max(map(len, foundations)) > KING:
        raise BadNotation("That view has more cards at home than its foundations can hold.")

    copies = Counter(FRESH_DECK)
    copies.subtract(card for pile in (*ups, *foundations, *sequences) for card in pile)
    counts = [*(column["down"] for column in view["columns"]), view["stock"]]
    if min(*copies.values(), *counts) < 0 or sum(counts) != copies.total():
        raise BadNotation("That view does not hold the 104 cards of two decks.")
    unseen = copies.elements()
    *downs, stock = (tuple(islice(unseen, count)) for count in counts)
    return Position(tuple(map(Column, downs, ups)), stock, foundations, sequences, rules)


def _cards(codes: list[str]) -> Cards:
    return tuple(map(Card.parse, codes))
