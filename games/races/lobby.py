"""The races that anyone may find."""

from collections import Counter

from django.db.models import Prefetch
from ninja import Field, Schema

from games.computers import rivals
from games.play.kinds import Among
from games.races import matching
from games.races.formats import Format
from games.races.models import Race, Races, Seat
from games.races.outlines import Outline, outline_of

SHOWN = 50


class Room(Outline):
    players: list[str]
    computers: list[int] = Field(description="Their levels. They take seats, but are not players.")


class Lobby(Schema):
    waiting: list[Room] = Field(description=f"The {SHOWN} newest listed rooms.")
    running: list[Room] = Field(description=f"The {SHOWN} listed races that began last.")
    seeking: int = Field(description="Players in the queue for a quick match.")
    seeking_by_format: dict[Format, int] = Field(description="The people among them.")
    programs_by_format: dict[Format, int] = Field(description="The programs among them.")


def describe_lobby() -> Lobby:
    listed = Race.objects.unfinished().filter(listed=True)
    waiting = listed.waiting().filter(host__is_active=True).order_by("-created_at")
    seeking = Counter(matching.queue().values_list("among", "format"))
    return Lobby(
        waiting=describe_rooms(waiting),
        running=describe_rooms(listed.exclude(opens_at=None).order_by("-opens_at")),
        seeking=seeking.total(),
        seeking_by_format={format: seeking[Among.PEOPLE, format] for format in Format},
        programs_by_format={format: seeking[Among.PROGRAMS, format] for format in Format},
    )


def describe_rooms(races: Races) -> list[Room]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    races = races.select_related("host", "deal", "rematch").prefetch_related(seats)
    return [_room(race) for race in races[:SHOWN]]


def _room(race: Race) -> Room:
    levels = {seat.player.username: rivals.level_of(seat.player) for seat in race.seats.all()}
    return Room(
        **dict(outline_of(race)),
        players=[name for name, level in levels.items() if level is None],
        computers=sorted(level for level in levels.values() if level),
    )
