"""What counting the cards at home proves, with no search and no look at a hidden card."""

from games.engine import Position
from games.engine.cards import ACE, FRESH_DECK
from games.engine.reasons import Phrase
from games.engine.rules import FOUNDATIONS

_ACES = tuple(card for card in FRESH_DECK if card.rank == ACE)

_ACE_GONE = Phrase(
    "ace_gone", "A foundation needs %(need)s to start, and the last one has left in a run."
)


def spare_aces(position: Position, foundation: int) -> int:
    """How many more of the Aces that start this foundation may leave in a run.

    Where two foundations start with the same Aces, they are counted for the first.
    """
    starts = [position.rules.need(index, ()) for index in range(FOUNDATIONS)]
    start = starts[foundation]
    if start is None or starts.index(start) != foundation:
        return 0
    in_deck = sum(map(start.is_met_by, _ACES))
    gone = sum(start.is_met_by(sequence[-1]) for sequence in position.sequences)
    return in_deck - starts.count(start) - gone


def missing_ace(position: Position) -> str | None:
    """Why the game cannot be won, if a run has carried off an Ace that a foundation needs.

    No other card can run short: while the Aces last, each family makes at most two sequences,
    which leaves two cards of every rank and colour for the upward foundations.
    """
    for index in range(FOUNDATIONS):
        if spare_aces(position, index) < 0:
            need = position.rules.need(index, ())
            return _ACE_GONE(need=str(need))
    return None
