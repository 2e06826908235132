"""When the counts from a player's games are enough to ask staff to look.

`python -m tools.tune_fair_play` chooses the thresholds; docs/fair-play.md has the rates.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.fair_play.choices import hints_followed, real_choices
from games.fair_play.foresight import luck_of_rows
from games.fair_play.turns import Turn

GAMES_ADDED_UP = 10
AGREEMENT = 0.95
"""The share of hints that the player must surely exceed."""
LUCK = 3.0
"""In standard deviations."""
SAME_CHOICES = 7
_SURELY = 2
"""Standard errors."""


class Counts(NamedTuple):
    choices: int = 0
    agreed: int = 0
    rows: int = 0
    luck: float = 0
    games: int = 1

    @property
    def agreement(self) -> float:
        """The low end of the share's Wilson interval, so that a few choices prove nothing."""
        if not self.choices:
            return 0
        square, missed = _SURELY**2, self.choices - self.agreed
        spread = _SURELY * math.sqrt(self.agreed * missed / self.choices + square / 4)
        return (self.agreed + square / 2 - spread) / (self.choices + square)

    @property
    def foresight(self) -> float:
        return self.luck / math.sqrt(self.rows) if self.rows else 0


def count(turns: Sequence[Turn], chance: random.Random) -> Counts:
    """This runs the solver, so it belongs in a worker."""
    choices, luck = real_choices(turns), luck_of_rows(turns, chance)
    return Counts(len(choices), hints_followed(choices), len(luck), sum(luck))


def follows_hints(latest_first: Sequence[Counts], threshold: float = AGREEMENT) -> Counts | None:
    """The fewest latest games that show it. The newest must itself point that way."""
    newest = latest_first[0]
    if newest.agreed <= threshold * newest.choices:
        return None
    return next((total for total in totals(latest_first) if total.agreement > threshold), None)


def foresees(latest_first: Sequence[Counts], threshold: float = LUCK) -> Counts | None:
    """Likewise."""
    if latest_first[0].luck <= 0:
        return None
    return next((total for total in totals(latest_first) if total.foresight > threshold), None)


def totals(latest_first: Sequence[Counts]) -> Iterator[Counts]:
    for games in range(1, min(len(latest_first), GAMES_ADDED_UP) + 1):
        yield Counts(*map(sum, zip(*latest_first[:games], strict=True)))
