"""Cards, their notation, and a column of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from games.engine.errors import BadNotation, quoted
from games.engine.reasons import Phrase

ACE = 1
KING = 13
DECK_SIZE = 104

_RANK_CODES = "A23456789TJQK"
_SUIT_SYMBOLS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}

_NOT_A_CARD = Phrase(
    "not_a_card", "%(text)s is not a card. Write rank then suit, as in AS, TH or KD."
)


class Colour(StrEnum):
    BLACK = "black"
    RED = "red"

    @property
    def opposite(self) -> "Colour":
        return Colour.RED if self is Colour.BLACK else Colour.BLACK


class Suit(StrEnum):
    """In the order of a fresh deck, and of the upward foundations."""

    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"

    @property
    def colour(self) -> Colour:
        return Colour.RED if self in (Suit.HEARTS, Suit.DIAMONDS) else Colour.BLACK


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    rank: int
    suit: Suit
    # Stored, not computed: every move reads these dozens of times.
    colour: Colour = field(init=False, compare=False)
    code: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if not ACE <= self.rank <= KING:
            raise ValueError(f"Ranks run from {ACE} to {KING}, not {self.rank}.")
        object.__setattr__(self, "colour", self.suit.colour)
        object.__setattr__(self, "code", _RANK_CODES[self.rank - 1] + self.suit)

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_CODE[text.strip().upper().replace("10", "T")]
        except KeyError:
            raise BadNotation(_NOT_A_CARD(text=quoted(text))) from None

    @property
    def label(self) -> str:
        """As a player reads it: 10♥."""
        return self.code[0].replace("T", "10") + _SUIT_SYMBOLS[self.suit]

    def builds_on(self, other: "Card") -> bool:
        """Whether this card may lie on `other` in a column."""
        return self.rank + 1 == other.rank and self.colour is not other.colour

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"


Cards = tuple[Card, ...]
Deck = Cards
"""104 shuffled cards. Dealing draws from the end."""

FRESH_DECK: Deck = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1)) * 2
_BY_CODE = {card.code: card for card in FRESH_DECK}


def parse_cards(text: str) -> Cards:
    return tuple(Card.parse(code) for code in text.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


@dataclass(frozen=True, slots=True)
class Column:
    """Both parts list the bottom card first. `up` is empty only if the whole column is."""

    down: Cards = ()
    up: Cards = ()

    @property
    def run(self) -> Cards:
        """The longest run at the top: the cards that can be picked up."""
        up = self.up
        start = len(up) - 1
        while start > 0 and up[start].builds_on(up[start - 1]):
            start -= 1
        return up[start:]

    def takes_from(self, run: Cards) -> int:
        """How many cards from the top of `run` fit here; 0 if none do."""
        if not self.up:
            return len(run) if run[0].rank == KING else 0
        top = self.up[-1]
        count = top.rank - run[-1].rank
        return count if 0 < count <= len(run) and run[-count].colour is not top.colour else 0

    def plus(self, cards: Cards) -> "Column":
        return Column(self.down, self.up + cards)

    def minus(self, count: int) -> "Column":
        """Without its top `count` cards, and with an uncovered card turned up."""
        if count < len(self.up):
            return Column(self.down, self.up[:-count])
        return Column(self.down[:-1], self.down[-1:])
