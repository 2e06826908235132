"""What the coach may be asked about: a public deal and moves from its start, or a posted daily.

Taking a position or a view instead would let a ranked player ask about their own cards.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Move, numbered_deck, parse_deal_number
from games.engine.cards import FRESH_DECK, format_cards
from games.engine.view import places_shown
from games.play import access, log
from games.play.models import Game, position_after
from games.play.practice import checked_moves, named_deal

UNSEEN = "??"
"""It stands in a deck for a card that the player was never shown."""


class GameLine(NamedTuple):
    """A deal, and one line of play from its start."""

    rules: str
    deck: str
    moves: str
    prefix: str = ""
    """The moves before the start, which are not the player's."""
    secret_game_id: str | None = None
    """The game, if it is not sealed. No other game then shares its answers."""

    def digest(self, kind: str) -> str:
        parts = [kind, self.rules, self.deck, self.moves]
        parts += filter(None, (self.prefix, self.secret_game_id))
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def of_game(game: Game) -> GameLine:
    """Refuses a game that is neither sealed nor has an early review. Undone moves are left out."""
    deal, moves = game.deal, log.standing_moves(game.pk)
    assert deal is not None
    if not game.has_early_review:
        access.require_sealed(game)
        return GameLine(deal.rules, deal.deck, " ".join(moves), game.prefix)
    shown = places_shown(deal.opening_position().play_all(map(Move.parse, moves)))
    deck = (card if place in shown else UNSEEN for place, card in enumerate(deal.deck.split()))
    return GameLine(deal.rules, " ".join(deck), " ".join(moves), secret_game_id=game.pk)


def made_whole(deck: str) -> str:
    """The cards that a deck lacks fill its unseen places, in the order of a fresh deck."""
    cards = deck.split()
    spare = (Counter(card.code for card in FRESH_DECK) - Counter(cards)).elements()
    return " ".join(next(spare) if card == UNSEEN else card for card in cards)


def of_public_deal(name: int | str, rules: str, moves: Sequence[str]) -> GameLine:
    """`name` is a number, or a sealed deal's name. That deal has its own rules."""
    if sealed := named_deal(name):
        rules, deck = sealed.rules, sealed.deck
    else:
        deck = format_cards(numbered_deck(parse_deal_number(name)))
    start = position_after(rules, deck)
    return GameLine(start.rules.name, deck, " ".join(checked_moves(start, moves)))
