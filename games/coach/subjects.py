"""What the coach may be asked about: a public deal and moves from its start, and nothing else.

Taking a position or a view instead would let a ranked player ask about their own cards.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from games.core.errors import Refused
from games.engine import BadNotation, IllegalMove, Move, Position, numbered_deck
from games.engine.cards import format_cards, parse_cards
from games.engine.errors import quoted
from games.play import access, log
from games.play.models import Game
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
    if len(moves) > settings.ACTIONS_PER_GAME:
        raise Refused(f"A game can have {settings.ACTIONS_PER_GAME:,} moves.", status=422)
    deck = numbered_deck(number)
    position, line = Position.from_deck(deck, rules), []
    for count, text in enumerate(moves, 1):
        try:
            line.append(Move.parse(text))
            position = position.play(line[-1])
        except (BadNotation, IllegalMove) as reason:
            raise IllegalMove(f"Move {count}, {quoted(text)}, cannot be played. {reason}") from None
    return Subject(position.rules.name, format_cards(deck), " ".join(map(str, line)))
