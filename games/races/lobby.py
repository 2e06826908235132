"""The races that anyone may find."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from operator import attrgetter, or_
from typing import Any

from django.db.models import Min, OuterRef, Q
from django.utils import timezone
from ninja import Field, Schema

from games.accounts.models import User
from games.accounts.names import level_named
from games.contests.models import Format
from games.contests.sockets import FeedSocket
from games.core.db.subqueries import ListOf
from games.core.realtime.feeds import Edition, Source, message_of
from games.play.kinds import Among
from games.races import matching, rematches, rooms
from games.races.models import LOBBY_TOPIC, Race, Seat
from games.races.standings import Outline, outline_of

SHOWN = 50
_READ = (
    *("capacity", "minutes", "format", "grade", "listed", "rated", "follows", "opens_at"),
    *("finished_at", "host__username", "host__is_active", "deal__grade"),
)


class Room(Outline):
    players: list[str]
    computers: list[int] = Field(description="Their levels. They take seats, but are not players.")


class MyLobby(Schema):
    waiting: list[Room] = Field(description=f"The {SHOWN} newest listed rooms.")
    running: list[Room] = Field(description=f"The {SHOWN} listed races that began last.")
    seeking: int = Field(description="Players in the queue for a quick match.")
    seeking_by_format: dict[Format, int] = Field(description="The people among them.")
    programs_by_format: dict[Format, int] = Field(description="The programs among them.")
    mine: list[Room] = Field(description="The unfinished races that the caller hosts or sits in.")


def describe_lobby(viewer: User | None, *, with_awaited: bool = True) -> MyLobby:
    """It takes a query to learn whom a rematch waits for, so a page that does not say skips it."""
    listed = Race.objects.unfinished().filter(listed=True)
    lists = [
        listed.filter(opens_at=None, host__is_active=True).order_by("-created_at"),
        listed.filter(opens_at__isnull=False).order_by("-opens_at"),
        *([rooms.races_of(viewer)] if viewer else []),
    ]
    shown = Race.objects.filter(reduce(or_, (Q(pk__in=each[:SHOWN]) for each in lists)))
    seats = ListOf(Seat.objects.filter(race=OuterRef("pk")), "pk", "player__username")
    shown = shown.select_related("host", "deal").only(*_READ).order_by("-created_at")
    rows: Iterable[Any] = shown.annotate(names=seats)
    seated = {race: [name for _, name in sorted(race.names)] for race in rows}
    waiting = [race for race in seated if race.listed and not race.opens_at and race.host.is_active]
    running = [race for race in seated if race.listed and race.opens_at]
    running.sort(key=attrgetter("opens_at"), reverse=True)
    mine = [
        race for race in seated if viewer and viewer.username in (race.host.username, *seated[race])
    ]

    def room(race: Race) -> Room:
        return Room.of(
            race,
            **outline_of(race),
            awaited=rematches.awaited(race) if with_awaited else [],
            players=[name for name in seated[race] if not level_named(name)],
            computers=sorted(filter(None, map(level_named, seated[race]))),
        )

    seeking = Counter(matching.queue().values_list("among", "format"))
    return MyLobby(
        waiting=[room(race) for race in waiting[:SHOWN]],
        running=[room(race) for race in running[:SHOWN]],
        seeking=seeking.total(),
        seeking_by_format={format: seeking[Among.PEOPLE, format] for format in Format},
        programs_by_format={format: seeking[Among.PROGRAMS, format] for format in Format},
        mine=[room(race) for race in mine[:SHOWN]],
    )


class LobbySocket(FeedSocket):
    async def choose(self, **route: str) -> Source:
        return Source(_edition, "", LOBBY_TOPIC, pause=0.5)


def _edition(_key: str) -> Edition:
    # Read first, so that a countdown cannot end unseen in between.
    starting = Race.objects.unfinished().filter(listed=True, opens_at__gt=timezone.now())
    opens_at = starting.aggregate(first=Min("opens_at"))["first"]
    message = message_of("lobby", describe_lobby(None))
    del message["mine"]
    return Edition([message], lasts=15, changes_at=opens_at)
