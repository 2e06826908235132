"""The rules profiles that the search can play. It has two kinds of foundation built in."""

from functools import cache

from games.engine import CLASSIC, STANDARD, BadNotation, Rules, Suit, rules_named
from games.engine.cards import KING
from games.engine.rules import Need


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
