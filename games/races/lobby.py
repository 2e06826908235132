"""The races that anyone may find."""

from collections import Counter, defaultdict

from django.db.models import Min, QuerySet
from django.utils import timezone
from ninja import Field, Schema

from games.accounts.models import User
from games.computers import rivals
from games.contests.models import Format
from games.contests.sockets import FeedSocket
from games.core.db.prepared import prepared
from games.core.realtime.feeds import Edition, Source, message_of
from games.play.kinds import Among
from games.races import matching, rooms
from games.races.models import LOBBY_TOPIC, Race, Races, Seat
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


def _shown(races: Races) -> Races:
    return races.select_related("host", "deal", "rematch")[:SHOWN]


@prepared
def _waiting() -> Races:
    waiting = Race.objects.waiting().filter(listed=True, host__is_active=True)
    return _shown(waiting.order_by("-created_at"))


@prepared
def _running() -> Races:
    running = Race.objects.unfinished().filter(listed=True).exclude(opens_at=None)
    return _shown(running.order_by("-opens_at"))


@prepared
def _races_of(player: User) -> Races:
    return _shown(rooms.races_of(player))


@prepared
def _seats_in(race_ids: list[str]) -> QuerySet[Seat]:
    return Seat.objects.filter(race__in=race_ids).select_related("player")


def describe_lobby() -> Lobby:
    seeking = Counter(matching.seekers())
    return Lobby(
        waiting=_describe(_waiting()),
        running=_describe(_running()),
        seeking=seeking.total(),
        seeking_by_format={format: seeking[Among.PEOPLE, format] for format in Format},
        programs_by_format={format: seeking[Among.PROGRAMS, format] for format in Format},
    )


class LobbySocket(FeedSocket):
    async def choose(self, **route: str) -> Source:
        return Source(_edition, "", LOBBY_TOPIC, pause=0.5)


def _edition(_key: str) -> Edition:
    # Read first, so that a countdown cannot end unseen in between.
    starting = Race.objects.unfinished().filter(listed=True, opens_at__gt=timezone.now())
    opens_at = starting.aggregate(first=Min("opens_at"))["first"]
    return Edition([message_of("lobby", describe_lobby())], lasts=15, changes_at=opens_at)


def rooms_of(player: User) -> list[Room]:
    return _describe(_races_of(player))


def _describe(races: list[Race]) -> list[Room]:
    players = defaultdict(list)
    for seat in _seats_in([race.pk for race in races]):
        players[seat.race_id].append(seat.player)
    return [_room(race, players[race.pk]) for race in races]


def _room(race: Race, players: list[User]) -> Room:
    levels = {player.username: rivals.level_of(player) for player in players}
    return Room(
        **dict(outline_of(race)),
        players=[name for name, level in levels.items() if level is None],
        computers=sorted(level for level in levels.values() if level),
    )
