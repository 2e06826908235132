"""One player's races, for their profile, their data download and the end of their account."""

import contextlib
from datetime import date, datetime

from django.db.models import F
from ninja import Schema

from games.accounts.models import User
from games.contests.contest import contest_named
from games.core.errors import NotFound
from games.play.modes import Place
from games.races import matching, racing, rooms
from games.races.formats import Format
from games.races.models import RACE, RatingChange, Seat


class RatingPoint(Schema):
    race: str
    at: datetime
    rating: int
    gain: int


class RaceResult(Schema):
    id: str
    url: str
    game: str
    format: Format
    rated: bool
    finished_at: datetime
    played_on: date
    rank: int
    place: Place
    players: int
    cards_home: int
    gain: int | None


def rating_history(player: User, format: Format = Format.FULL) -> list[RatingPoint]:
    """Oldest first."""
    changes = RatingChange.objects.filter(player=player, format=format).order_by("matches")
    rows = changes.values(
        "gain", race=F("seat__race"), at=F("seat__race__finished_at"), rating=F("points")
    )
    return [RatingPoint.model_validate(row) for row in rows]


def recent_races(
    player: User, limit: int | None = 10, *, private: bool = False
) -> list[RaceResult]:
    """Finished ones, newest first. Those that were private by link only if `private` is set."""
    seats = Seat.objects.filter(player=player).exclude(rank=None)
    if not private:
        seats = seats.filter(race__listed=True)
    seats = seats.select_related("race", "game", "rating_change").order_by("-race__finished_at")
    shown = list(seats[:limit])
    places = contest_named(RACE).places([seat.game for seat in shown])
    return [
        RaceResult.model_validate(
            {
                "id": seat.race_id,
                "url": seat.race.get_absolute_url(),
                "game": seat.game_id,
                "format": seat.race.format,
                "rated": seat.race.rated,
                "finished_at": seat.race.finished_at,
                "played_on": seat.game.played_at.date(),
                "rank": seat.rank,
                "place": places[seat.game_id],
                "players": places[seat.game_id].of,
                "cards_home": seat.game.cards_home,
                "gain": seat.rating_change.gain if hasattr(seat, "rating_change") else None,
            }
        )
        for seat in shown
        if seat.game_id in places
    ]


def leave_every_race(player: User) -> None:
    """Call it before an account is deleted. Races already under way rank it as it stands."""
    matching.stop_seeking(player)
    for race_id in rooms.races_of(player).values_list("pk", flat=True):
        with contextlib.suppress(NotFound):
            racing.leave(race_id, player)
