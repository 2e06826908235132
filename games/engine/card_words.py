"""Cards as a sentence names them. Each face card has phrases of its own, for its gender."""

from games.engine.cards import Card, Colour
from games.engine.reasons import Phrase, Reason

# Translators: a card with no article; the suit is a symbol. Spell out faces whose letter differs.
_LABEL = Phrase("number_card", "%(rank)s%(suit)s")
_FACE_LABELS = {
    1: Phrase("ace", "A%(suit)s"),
    11: Phrase("jack", "J%(suit)s"),
    12: Phrase("queen", "Q%(suit)s"),
    13: Phrase("king", "K%(suit)s"),
}
# Translators: a card inside a sentence, as in "the 6♥".
_THE = Phrase("the_number_card", "the %(rank)s%(suit)s")
_THE_FACES = {
    1: Phrase("the_ace", "the A%(suit)s"),
    11: Phrase("the_jack", "the J%(suit)s"),
    12: Phrase("the_queen", "the Q%(suit)s"),
    13: Phrase("the_king", "the K%(suit)s"),
}
_ANY = {
    Colour.RED: Phrase("red_number_card", "a red %(rank)s"),
    Colour.BLACK: Phrase("black_number_card", "a black %(rank)s"),
}
_ANY_FACES = {
    (Colour.RED, 1): Phrase("red_ace", "a red Ace"),
    (Colour.RED, 11): Phrase("red_jack", "a red Jack"),
    (Colour.RED, 12): Phrase("red_queen", "a red Queen"),
    (Colour.RED, 13): Phrase("red_king", "a red King"),
    (Colour.BLACK, 1): Phrase("black_ace", "a black Ace"),
    (Colour.BLACK, 11): Phrase("black_jack", "a black Jack"),
    (Colour.BLACK, 12): Phrase("black_queen", "a black Queen"),
    (Colour.BLACK, 13): Phrase("black_king", "a black King"),
}


def label_of(card: Card) -> Reason:
    """10♥."""
    face, suit = _FACE_LABELS.get(card.rank), card.label[-1]
    return face(suit=suit) if face else _LABEL(rank=card.rank, suit=suit)


def the(card: Card) -> Reason:
    """the 10♥."""
    face, suit = _THE_FACES.get(card.rank), card.label[-1]
    return face(suit=suit) if face else _THE(rank=card.rank, suit=suit)


def any_of(colour: Colour, rank: int) -> Reason:
    """a red 2."""
    face = _ANY_FACES.get((colour, rank))
    return face() if face else _ANY[colour](rank=rank)
