"""OpenSkill ratings, from quick matches only."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.races.formats import Format
from games.races.models import Rating, RatingChange, Rule, Seat, Skill

_MODEL = PlackettLuce()
_POINTS_PER_UNIT = 40
_RULE = Rule.DRAWS_STAND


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


def was_played(seats: Sequence[Seat]) -> bool:
    """Of a finished match: whether anyone sent a card home."""
    return any(seat.game.score_moves for seat in seats)


def after_match(before: Sequence[Estimate], ranks: Sequence[int], rule: int) -> list[Estimate]:
    if rule == Rule.DRAWS_STAND and len(set(ranks)) == 1:
        # OpenSkill would grow surer of both players, which lifts both ratings.
        return [old._replace(matches=old.matches + 1) for old in before]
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


def record(seats: Sequence[Seat], format: Format) -> None:
    """Of ranked seats, inside the transaction that finishes their race."""
    # In one order everywhere, so that two matches that end together cannot deadlock.
    seats = sorted(seats, key=lambda seat: seat.player_id)
    before = [Estimate.of(_locked_rating(seat.player_id, format)) for seat in seats]
    after = after_match(before, [seat.rank or 0 for seat in seats], _RULE)
    for seat, old, new in zip(seats, before, after, strict=True):
        RatingChange.objects.create(
            seat=seat,
            player_id=seat.player_id,
            format=format,
            rule=_RULE,
            gain=new.points - old.points,
            **new._asdict(),
        )
        Rating.objects.filter(player=seat.player_id, format=format).update(**new._asdict())


def _locked_rating(player_id: int, format: Format) -> Rating:
    ratings = Rating.objects.select_for_update()
    return ratings.get_or_create(player_id=player_id, format=format, defaults=Estimate()._asdict())[
        0
    ]
