"""Quick match. A player stays in the queue by asking again and again, so nobody who has gone
away is paired: a rival must have asked since the seeker arrived, and only a moment ago."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.computers import rivals
from games.contests.models import Format
from games.core.realtime.hub import hub
from games.play.kinds import Among
from games.races import racing, rooms
from games.races.models import FEWEST_PLAYERS, LOBBY_TOPIC, Race, Seat, Ticket

TICKET_LIFE = timedelta(seconds=3)
COMPUTER_AFTER = timedelta(seconds=10)


def queue() -> QuerySet[Ticket]:
    """Return the tickets that have not lapsed."""
    return Ticket.objects.filter(asked_at__gte=timezone.now() - TICKET_LIFE, player__is_active=True)


def seek(player: User, format: Format = Format.FULL, among: Among = Among.PEOPLE) -> Seat | None:
    """Return the player's seat once they are paired, and until their game in that match ends."""
    require_ranked(player, rated=True)
    if _matches().filter(player=player).exists():
        return stop_seeking(player)
    now, alike = timezone.now(), queue().filter(format=format, among=among)
    if not alike.filter(player=player).update(asked_at=now):
        fresh = {"format": format, "among": among, "since": now, "asked_at": now}
        Ticket.objects.update_or_create(player=player, defaults=fresh)
        hub.publish_on_commit(LOBBY_TOPIC)
    others = alike.filter(asked_at__gt=Ticket.objects.filter(player=player).values("since"))
    others = others.exclude(player=player).exclude(player__in=_matches().values("player"))
    if rival := others.order_by("since").first():
        _pair(format, among, player.pk, rival.player_id)
    return _matches().filter(player=player).first()


def stop_seeking(player: User) -> Seat | None:
    """Leave the queue. If it is too late, return their seat."""
    if Ticket.objects.filter(player=player).delete()[0]:
        hub.publish_on_commit(LOBBY_TOPIC)
    return _matches().filter(player=player).first()


def has_waited_long(player: User) -> bool:
    return queue().filter(player=player, since__lte=timezone.now() - COMPUTER_AFTER).exists()


@transaction.atomic
def race_a_computer(player: User, format: Format, level: int, by_program: bool = False) -> Seat:
    """This replaces a quick match. A race that is just starting stands, and is returned."""
    User.objects.lock_to_act(player)
    stop_seeking(player)
    starting = Seat.objects.filter(player=player, left=False, race__opens_at__gt=timezone.now())
    same = Q(race__format=format, race__seats__player=rivals.account_for(level))
    if seat := starting.filter(Q(race__rated=True) | same).first():
        return seat
    race = rooms.open_room(player, capacity=FEWEST_PLAYERS, format=format, computers=[level])
    seat = rooms.join(race.pk, player, by_program)
    racing.begin(race)
    return seat


def _matches() -> QuerySet[Seat]:
    rated = Race.objects.unfinished().filter(rated=True)
    return Seat.objects.filter(race__in=rated, game__finished_at=None, left=False)


@transaction.atomic
def _pair(format: Format, among: Among, *player_ids: int) -> None:
    """It does nothing if either has been paired, or has given up, in the meantime."""
    tickets = Ticket.objects.filter(player__in=player_ids, format=format, among=among)
    players = [ticket.player for ticket in tickets.select_for_update().order_by("pk")]
    if len(players) < FEWEST_PLAYERS or _matches().filter(player__in=players).exists():
        return
    tickets.delete()
    race = Race.objects.create(
        format=format, host=players[0], capacity=len(players), listed=True, rated=True, among=among
    )
    for player in players:
        rooms.add_seat(race, player, by_program=among == Among.PROGRAMS)
    racing.begin(race)
