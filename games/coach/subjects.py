"""What the coach may be asked about: a public deal and moves from its start, and nothing else.

Taking a position or a view instead would let a ranked player ask about their own cards.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Move, Position, numbered_deck
from games.engine.cards import format_cards, parse_cards
from games.play import access, log
from games.play.models import Game
from games.play.practice import replayed
from games.play.state import MOVE, UNDO


class Subject(NamedTuple):
    rules: str
    deck: str
    moves: str

    def opening_position(self) -> Position:
        return Position.from_deck(parse_cards(self.deck), self.rules)

    def line(self) -> list[Move]:
        return [Move.parse(move) for move in self.moves.split()]

    def digest(self, kind: str) -> str:
        return hashlib.sha256("\n".join([kind, *self]).encode()).hexdigest()


def of_game(game: Game) -> Subject:
    """Refuses a game that is not sealed. Undone moves are left out."""
    deal = access.require_sealed(game).deal
    assert deal is not None
    moves = []
    for entry in log.entries(game.pk):
        if entry.kind == MOVE:
            moves.append(entry.move)
        elif entry.kind == UNDO:
            moves.pop()
    return Subject(deal.rules, deal.deck, " ".join(moves))


def of_numbered_deal(number: int, rules: str, moves: Sequence[str]) -> Subject:
    deck = numbered_deck(number)
    start = Position.from_deck(deck, rules)
    line = " ".join(state.last.move for state in replayed(start, moves))
    return Subject(start.rules.name, format_cards(deck), line)
