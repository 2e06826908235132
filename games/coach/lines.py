"""What the coach may be asked about: a public deal and moves from its start, and nothing else.

Taking a position or a view instead would let a ranked player ask about their own cards.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Position, numbered_deck
from games.engine.cards import format_cards
from games.play import access, log
from games.play.models import Game
from games.play.practice import checked_moves


class GameLine(NamedTuple):
    """A deal, and one line of play from its start."""

    rules: str
    deck: str
    moves: str
    prefix: str = ""
    """The moves before the start, which are not the player's."""

    def digest(self, kind: str) -> str:
        parts = self if self.prefix else self[:-1]
        return hashlib.sha256("\n".join([kind, *parts]).encode()).hexdigest()


def of_game(game: Game) -> GameLine:
    """Refuses a game that is not sealed. Undone moves are left out."""
    deal = access.require_sealed(game).deal
    assert deal is not None
    return GameLine(deal.rules, deal.deck, " ".join(log.standing_moves(game.pk)), game.prefix)


def of_numbered_deal(number: int, rules: str, moves: Sequence[str]) -> GameLine:
    deck = numbered_deck(number)
    start = Position.from_deck(deck, rules)
    line = " ".join(checked_moves(start, moves))
    return GameLine(start.rules.name, format_cards(deck), line)
