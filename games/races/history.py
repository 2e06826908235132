"""One player's races, for their profile and their data download."""

from collections.abc import Iterator
from datetime import date, datetime

from django.db.models import F, QuerySet
from ninja import Schema

from games.accounts.models import User
from games.contests.contest import contest_named
from games.contests.models import Format
from games.contests.schemas import Summary
from games.core.http.json_pieces import batches
from games.play.kinds import Among, PlayerKind
from games.play.modes import Place
from games.races.models import RACE, RatingChange, Seat


class RatingPoint(Schema):
    race: str
    at: datetime
    among: Among
    rating: int
    gain: int


class RaceResult(Summary):
    id: str
    url: str
    game: str
    kind: PlayerKind
    held: bool
    format: Format
    rated: bool
    finished_at: datetime
    played_on: date
    rank: int
    place: Place
    players: int
    cards_home: int
    gain: int | None


def rating_history(
    player: User, format: Format = Format.FULL, among: Among = Among.ALL
) -> list[RatingPoint]:
    """List the changes of a rating, oldest first."""
    changes = RatingChange.objects.filter(player=player, format=format, void=False).order_by("pk")
    if among != Among.ALL:
        changes = changes.filter(among=among)
    rows = changes.values(
        "gain", "among", race=F("seat__race"), at=F("seat__race__finished_at"), rating=F("points")
    )
    return [RatingPoint.model_validate(row) for row in rows]


def recent_races(
    player: User, limit: int | None = 10, *, private: bool = False
) -> list[RaceResult]:
    """List their finished races, newest first. `private` adds those that were not listed."""
    seats = _ranked_seats(player)
    return _results_of(list((seats if private else seats.filter(race__listed=True))[:limit]))


def every_race(player: User) -> Iterator[RaceResult]:
    """Yield all their finished races, which are read a few at a time."""
    return (result for seats in batches(_ranked_seats(player)) for result in _results_of(seats))


def _ranked_seats(player: User) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player).exclude(rank=None).order_by("-race__finished_at")
    return seats.select_related("race", "game__player", "rating_change")


def _results_of(shown: list[Seat]) -> list[RaceResult]:
    places = contest_named(RACE).places([seat.game for seat in shown])
    return [
        RaceResult.of(
            seat.race,
            url=seat.race.get_absolute_url(),
            game=seat.game_id,
            kind=seat.game.kind,
            held=seat.game.held,
            played_on=seat.game.played_on,
            rank=place.rank,
            place=place,
            players=place.of,
            cards_home=seat.game.cards_home,
            gain=seat.counted_change.gain if seat.counted_change else None,
        )
        for seat in shown
        if seat.race.finished_at and (place := places.get(seat.game_id))
    ]
