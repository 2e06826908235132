"""What a viewer may see of a position. Built up from what is visible, never by deleting."""

from typing import TypedDict

from games.engine.cards import DECK_SIZE
from games.engine.position import Position, lay_out


class ColumnView(TypedDict):
    down: int
    up: list[str]


class View(TypedDict):
    """The player's view."""

    columns: list[ColumnView]
    stock: int
    foundations: list[list[str]]
    sequences: list[list[str]]
    legal: list[str]


def view_of(position: Position, *, playable: bool = True) -> View:
    """With `playable` off, as for a game that is over, no move is listed as legal."""
    return {
        "columns": [
            {"down": len(column.down), "up": [card.code for card in column.up]}
            for column in position.columns
        ],
        "stock": len(position.stock),
        "foundations": [[card.code for card in pile] for pile in position.foundations],
        "sequences": [[card.code for card in pile] for pile in position.sequences],
        "legal": [str(move) for move in position.legal_moves()] if playable else [],
    }


def places_shown(position: Position) -> set[int]:
    """The indexes, in its deck, of the cards that were turned up on the way to this position."""
    piles, stock = lay_out(range(DECK_SIZE))
    shown = set(stock[: len(stock) - len(position.stock)])
    for pile, column in zip(piles, position.columns, strict=True):
        shown.update(pile[len(column.down) :])
    return shown
