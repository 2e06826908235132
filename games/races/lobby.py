"""The races that anyone may find."""

from django.db.models import Prefetch
from ninja import Field, Schema

from games.races import matching
from games.races.models import Phase, Race, Races, Seat

SHOWN = 50


class Room(Schema):
    id: str
    url: str
    title: str
    host: str
    status: Phase
    seats: int
    minutes: int
    rated: bool
    players: list[str]


class Lobby(Schema):
    waiting: list[Room] = Field(description=f"The {SHOWN} newest listed rooms.")
    running: list[Room] = Field(description=f"The {SHOWN} listed races that began last.")
    seeking: int = Field(description="Players in the queue for a quick match.")


def describe_lobby() -> Lobby:
    listed = Race.objects.unfinished().filter(listed=True)
    waiting = listed.waiting().filter(host__is_active=True).order_by("-created_at")
    return Lobby(
        waiting=describe_rooms(waiting),
        running=describe_rooms(listed.exclude(opens_at=None).order_by("-opens_at")),
        seeking=matching.queue().count(),
    )


def describe_rooms(races: Races) -> list[Room]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return [
        Room(
            id=race.pk,
            url=race.get_absolute_url(),
            title=str(race),
            host=race.host.username,
            status=race.status,
            seats=race.capacity,
            minutes=race.minutes,
            rated=race.rated,
            players=[seat.player.username for seat in race.seats.all()],
        )
        for race in races.select_related("host").prefetch_related(seats)[:SHOWN]
    ]
