"""The rules of Rouge et Noir: pure Python, with no Django and no I/O."""

from games.engine.cards import Card, Colour, Column, Suit
from games.engine.deals import (
    MAX_DEAL_NUMBER,
    fingerprint,
    new_seed,
    numbered_deck,
    parse_deal_number,
    secret_deck,
)
from games.engine.errors import BadNotation, IllegalMove
from games.engine.history import History
from games.engine.moves import Move, MoveKind
from games.engine.position import Position
from games.engine.reasons import Reason
from games.engine.rules import CLASSIC, PROFILES, STANDARD, Rules, rules_named
from games.engine.view import View, view_of

__all__ = [
    "CLASSIC",
    "MAX_DEAL_NUMBER",
    "PROFILES",
    "STANDARD",
    "BadNotation",
    "Card",
    "Colour",
    "Column",
    "History",
    "IllegalMove",
    "Move",
    "MoveKind",
    "Position",
    "Reason",
    "Rules",
    "Suit",
    "View",
    "fingerprint",
    "new_seed",
    "numbered_deck",
    "parse_deal_number",
    "rules_named",
    "secret_deck",
    "view_of",
]
