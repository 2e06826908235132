"""Counting whose choices a game's were, and when the counts are enough to ask staff to look.

`python -m tools.tune_fair_play` chooses the thresholds; docs/fair-play.md has the rates.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games import solver
from games.engine import view_of
from games.fair_play.foresight import luck_of_rows, plain_plan
from games.fair_play.turns import Turn

GAMES_ADDED_UP = 10
AGREEMENT = 0.95
"""The share of hints that the player must surely exceed."""
LUCK = 3.0
"""In standard deviations."""
SAME_CHOICES = 7
_SURELY = 2
"""Standard errors."""
_FEWEST_OPTIONS = 3
_MOST_CHOICES = 200
"""Three times a usual game's, so that a very long one cannot hold up the worker."""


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
    """Returns the fewest latest games that show it, if the newest itself points that way."""
    if latest_first[0].luck <= 0:
        return None
    return next((total for total in totals(latest_first) if total.foresight > threshold), None)


def totals(latest_first: Sequence[Counts]) -> Iterator[Counts]:
    for games in range(1, min(len(latest_first), GAMES_ADDED_UP) + 1):
        yield Counts(*map(sum, zip(*latest_first[:games], strict=True)))


def real_choices(turns: Sequence[Turn]) -> list[Turn]:
    """The first move made from each position with three or more, while a card is still hidden."""
    first_from = {turn.position: turn for turn in reversed(turns) if not turn.all_in_sight}
    return [
        turn
        for turn in turns
        if first_from.get(turn.position) is turn
        and len(turn.position.legal_moves()) >= _FEWEST_OPTIONS
    ][:_MOST_CHOICES]


def hints_followed(choices: Sequence[Turn]) -> int:
    return sum(map(_is_the_hint, choices))


def choices_repeated(choices: Sequence[Turn], other_game: Sequence[Turn]) -> int:
    """How many the other game had made first, from the very same position.

    A natural move does not count, as two good players can both find it for most of a game.
    """
    made_at = {(turn.position, turn.move): turn.at_ms for turn in reversed(other_game)}
    return sum(
        made_at.get((turn.position, turn.move), turn.at_ms) < turn.at_ms and not _is_natural(turn)
        for turn in choices
    )


def _is_natural(turn: Turn) -> bool:
    return turn.move == plain_plan(turn.position)[0] or _is_the_hint(turn)


def _is_the_hint(turn: Turn) -> bool:
    return solver.hint(view_of(turn.position), turn.position.rules).move == turn.move
