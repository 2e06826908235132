"""The arithmetic of OpenSkill ratings, for races and puzzles."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Model
from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 10

_MODEL = PlackettLuce()
_POINTS_PER_UNIT = 40


class Estimate(NamedTuple):
    """The defaults are a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    points: int = 1000
    matches: int = 0
    wins: int = 0

    @staticmethod
    def of(row: Model | None) -> "Estimate":
        if row is None:
            return Estimate()
        return Estimate(*(getattr(row, field) for field in Estimate._fields))

    def copy_to(self, row: Model) -> None:
        for field, value in self._asdict().items():
            setattr(row, field, value)


def points_of(mu: float, sigma: float) -> int:
    """Use the cautious estimate, mu - 3 sigma, so that one lucky match does not top the table."""
    return Estimate().points + round(_POINTS_PER_UNIT * _MODEL.rating(mu, sigma).ordinal())


def after_result(before: Sequence[Estimate], ranks: Sequence[int]) -> list[Estimate]:
    teams = [[_MODEL.rating(estimate.mu, estimate.sigma)] for estimate in before]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        Estimate(
            new.mu,
            new.sigma,
            points_of(new.mu, new.sigma),
            old.matches + 1,
            old.wins + (rank == 1 and ranks.count(1) == 1),
        )
        for old, [new], rank in zip(before, rated, ranks, strict=True)
    ]
