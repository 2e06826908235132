"""The two kinds of foundation that the search can play, and what counting their Aces proves."""

from functools import cache

from games.engine import CLASSIC, STANDARD, BadNotation, Position, Rules, Suit, rules_named
from games.engine.cards import ACE, FRESH_DECK, KING
from games.engine.reasons import Phrase
from games.engine.rules import FOUNDATIONS, Need

_ACES = tuple(card for card in FRESH_DECK if card.rank == ACE)

_ACE_GONE = Phrase(
    "ace_gone", "A foundation needs %(need)s to start, and the last one has left in a run."
)


def require_supported(rules: str | Rules) -> None:
    """Raises BadNotation, since a search by the wrong rules would “prove” a won game lost."""
    is_classic(rules_named(rules))


@cache
def is_classic(rules: Rules) -> bool:
    """Judged by the cards that the foundations take, whatever the profile is called."""
    if _needs(rules) not in (_needs(STANDARD), _needs(CLASSIC)):
        raise BadNotation(
            f"The solver cannot play {rules.name}. It knows {STANDARD.name} and {CLASSIC.name}."
        )
    return _needs(rules) == _needs(CLASSIC)


def _needs(rules: Rules) -> list[Need]:
    return [rules.need_at_height(suit, height) for suit in Suit for height in range(KING)]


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
            return _ACE_GONE(need=str(position.rules.need(index, ())))
    return None
