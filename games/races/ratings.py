"""OpenSkill ratings, from quick matches only."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.races.models import Rating, RatingChange, Seat, Skill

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
    def of(skill: Skill | None) -> "Estimate":
        if skill is None:
            return Estimate()
        return Estimate(*(getattr(skill, field) for field in Estimate._fields))


def after_match(before: Sequence[Estimate], ranks: Sequence[int]) -> list[Estimate]:
    teams = [[_MODEL.rating(estimate.mu, estimate.sigma)] for estimate in before]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        Estimate(
            new.mu,
            new.sigma,
            # The cautious estimate, mu - 3 sigma, so that one lucky match does not top the table.
            Estimate().points + round(_POINTS_PER_UNIT * new.ordinal()),
            old.matches + 1,
            old.wins + (rank == 1 and ranks.count(1) == 1),
        )
        for old, [new], rank in zip(before, rated, ranks, strict=True)
    ]


def record(seats: Sequence[Seat]) -> None:
    """Of ranked seats, inside the transaction that finishes their race."""
    # In one order everywhere, so that two matches that end together cannot deadlock.
    seats = sorted(seats, key=lambda seat: seat.player_id)
    before = [Estimate.of(_locked_rating(seat.player_id)) for seat in seats]
    after = after_match(before, [seat.rank or 0 for seat in seats])
    for seat, old, new in zip(seats, before, after, strict=True):
        RatingChange.objects.create(
            seat=seat, player_id=seat.player_id, gain=new.points - old.points, **new._asdict()
        )
        Rating.objects.filter(player=seat.player_id).update(**new._asdict())


def _locked_rating(player_id: int) -> Rating:
    ratings = Rating.objects.select_for_update()
    return ratings.get_or_create(player_id=player_id, defaults=Estimate()._asdict())[0]
