"""From what a player sees to a position that would look the same."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from games.engine import STANDARD, BadNotation, Card, Column, Position, Rules, View, rules_named
from games.engine.cards import DECK_SIZE, FRESH_DECK, KING, Cards
from games.engine.rules import COLUMNS, FOUNDATIONS
from games.solver.profiles import require_supported

_MOST_FACE_DOWN = 7


def imagine(view: View, rules: str | Rules) -> Position:
    """The unseen cards fill the hidden places in the order of a fresh deck."""
    require_supported(rules)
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
    return Position(
        tuple(map(Column, downs, ups)), stock, foundations, sequences, rules_named(rules)
    )


def _cards(codes: list[str]) -> Cards:
    return tuple(map(Card.parse, codes))


def sample(view: View, seed: int, rules: str | Rules = STANDARD.name) -> Position:
    """A position that looks like the view, with each order of the unseen cards equally likely.

    A seed gives each hidden place its own order of preference among the cards. So two views of
    one game get nearly the same cards in the same places, even if one has seen more of them.
    """
    import numpy as np

    position = imagine(view, rules)
    unseen = [*position.stock, *(card for column in position.columns for card in column.down)]
    left = {FRESH_DECK.index(card) for card in unseen}
    left |= {FRESH_DECK.index(card) + DECK_SIZE // 2 for card in unseen if unseen.count(card) > 1}
    places = DECK_SIZE + _MOST_FACE_DOWN * len(position.columns)
    preferences = np.random.default_rng(seed).random((places, DECK_SIZE))
    preferences[:, [index for index in range(DECK_SIZE) if index not in left]] = -1

    def draw(place: int) -> Card:
        index = int(preferences[place % places].argmax())
        preferences[:, index] = -1
        return FRESH_DECK[index]

    stock = tuple(map(draw, reversed(range(len(position.stock)))))
    columns = []
    for number, column in enumerate(position.columns):
        foot = DECK_SIZE + _MOST_FACE_DOWN * number
        columns.append(Column(tuple(map(draw, range(foot, foot + len(column.down)))), column.up))
    return replace(position, columns=tuple(columns), stock=stock)
