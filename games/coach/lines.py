"""What the coach may be asked about: a public deal and moves from its start, and nothing else.

Taking a position or a view instead would let a ranked player ask about their own cards.
"""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Move, Position, numbered_deck
from games.engine.cards import format_cards, parse_cards
from games.play import access, log
from games.play.models import Game
from games.play.practice import replayed
from games.play.state import MOVE, UNDO


class GameLine(NamedTuple):
    """A deal, and one line of play from its start."""

    rules: str
    deck: str
    moves: str

    def opening_position(self) -> Position:
        return Position.from_deck(parse_cards(self.deck), self.rules)

    def parsed_moves(self) -> list[Move]:
        return [Move.parse(move) for move in self.moves.split()]

    def digest(self, kind: str) -> str:
        return hashlib.sha256("\n".join([kind, *self]).encode()).hexdigest()


def of_game(game: Game) -> GameLine:
    """Refuses a game that is not sealed. Undone moves are left out."""
    deal = access.require_sealed(game).deal
    assert deal is not None
    *_, moves = moves_over_time(game)
    return GameLine(deal.rules, deal.deck, " ".join(moves))


def moves_over_time(game: Game) -> Iterator[list[str]]:
    """The moves that stood at the start and after each action: one list, changed in place."""
    moves: list[str] = []
    yield moves
    for entry in log.entries(game.pk):
        if entry.kind == MOVE:
            moves.append(entry.move)
        elif entry.kind == UNDO:
            moves.pop()
        yield moves


def of_numbered_deal(number: int, rules: str, moves: Sequence[str]) -> GameLine:
    deck = numbered_deck(number)
    start = Position.from_deck(deck, rules)
    line = " ".join(state.last.move for state in replayed(start, moves))
    return GameLine(start.rules.name, format_cards(deck), line)
