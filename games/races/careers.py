"""One player's races, for their profile, their data download and the end of their account."""

import contextlib
from datetime import datetime

from django.db.models import Count, F
from ninja import Schema

from games.accounts.models import User
from games.core.errors import NotFound
from games.races import matching, racing, rooms
from games.races.models import RatingChange, Seat


class RatingPoint(Schema):
    race: str
    at: datetime
    rating: int
    gain: int


class RaceResult(Schema):
    id: str
    url: str
    game: str
    rated: bool
    finished_at: datetime
    rank: int
    players: int
    cards_home: int
    gain: int | None


def rating_history(player: User) -> list[RatingPoint]:
    """Oldest first."""
    changes = RatingChange.objects.filter(player=player).order_by("matches")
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
    return [
        RaceResult.model_validate(
            {
                "id": seat.race_id,
                "url": seat.race.get_absolute_url(),
                "game": seat.game_id,
                "rated": seat.race.rated,
                "finished_at": seat.race.finished_at,
                "rank": seat.rank,
                "players": seat.players,
                "cards_home": seat.game.cards_home,
                "gain": seat.rating_change.gain if seat.race.rated else None,
            }
        )
        for seat in seats.annotate(players=Count("race__seats"))[:limit]
    ]


def leave_every_race(player: User) -> None:
    """Call it before an account is deleted. Races already under way rank it as it stands."""
    matching.stop_seeking(player)
    for race_id in rooms.races_of(player).values_list("pk", flat=True):
        with contextlib.suppress(NotFound):
            racing.leave(race_id, player)
