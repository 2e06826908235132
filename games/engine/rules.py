"""Rules profiles. A published profile never changes: a changed rule is a new version."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games.engine.card_words import any_of, the
from games.engine.cards import ACE, KING, Card, Cards, Colour, Suit
from games.engine.errors import BadNotation, quoted
from games.engine.reasons import Phrase, Reason

COLUMNS = 10
FOUNDATIONS = 4
FOUNDATION_SUITS = tuple(Suit)

_NOT_A_PROFILE = Phrase(
    "not_a_profile", "%(text)s is not a rules profile. Choose standard-1 or classic-1."
)


@dataclass(frozen=True, slots=True)
class Need:
    """The card that an upward foundation takes next. No suit means either of that colour."""

    rank: int
    colour: Colour
    suit: Suit | None = None

    def is_met_by(self, card: Card) -> bool:
        return (
            card.rank == self.rank and card.colour is self.colour and self.suit in (None, card.suit)
        )

    def __str__(self) -> Reason:
        if self.suit is not None:
            return the(Card(self.rank, self.suit))
        return any_of(self.colour, self.rank)


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    name: str
    title: str
    need_at_height: Callable[[Suit, int], Need]

    def need(self, foundation: int, pile: Cards) -> Need | None:
        """What foundation number `foundation` (from 0) takes next; None once it is complete."""
        if len(pile) == KING:
            return None
        return self.need_at_height(FOUNDATION_SUITS[foundation], len(pile))

    def __reduce__(self) -> tuple[Callable[[str], "Rules"], tuple[str]]:
        return rules_named, (self.name,)

    def __repr__(self) -> str:
        return f"rules_named({self.name!r})"


@cache
def _assigned_ace_then_alternating(suit: Suit, height: int) -> Need:
    if height == 0:
        return Need(ACE, suit.colour, suit)
    return Need(height + 1, suit.colour.opposite if height % 2 else suit.colour)


@cache
def _own_colour(suit: Suit, height: int) -> Need:
    return Need(height + 1, suit.colour)


STANDARD = Rules("standard-1", "Standard", _assigned_ace_then_alternating)
CLASSIC = Rules("classic-1", "Classic", _own_colour)
PROFILES = {rules.name: rules for rules in (STANDARD, CLASSIC)}


def rules_named(name: str | Rules) -> Rules:
    if isinstance(name, Rules):
        return name
    try:
        return PROFILES[name.strip().lower()]
    except KeyError:
        raise BadNotation(_NOT_A_PROFILE(text=quoted(name))) from None
