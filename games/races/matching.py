"""Quick match. A player stays in the queue by asking again and again, so nobody who has gone
away is paired: a rival must have asked since the seeker arrived, and only a moment ago."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.core.hub import hub
from games.races import racing, rooms
from games.races.models import FEWEST_PLAYERS, LOBBY_TOPIC, Race, Seat, Ticket

TICKET_LIFE = timedelta(seconds=3)


def queue() -> QuerySet[Ticket]:
    fresh = Ticket.objects.filter(asked_at__gte=timezone.now() - TICKET_LIFE)
    return fresh.filter(player__is_active=True)


def seek(player: User) -> Seat | None:
    """The player's seat once they are paired, and until their game in that match ends."""
    require_ranked(player)
    if _matches().filter(player=player).exists():
        return stop_seeking(player)
    ticket = _renew(player)
    rivals = queue().filter(asked_at__gt=ticket.since).exclude(player=player)
    rivals = rivals.exclude(player__in=_matches().values("player"))
    if rival := rivals.order_by("since").first():
        _pair(player.pk, rival.player_id)
    return _matches().filter(player=player).first()


def stop_seeking(player: User) -> Seat | None:
    """Their seat, if it is too late."""
    if Ticket.objects.filter(player=player).delete()[0]:
        hub.publish_on_commit(LOBBY_TOPIC)
    return _matches().filter(player=player).first()


def drop_lapsed_tickets() -> None:
    lapsed = Ticket.objects.filter(asked_at__lt=timezone.now() - TICKET_LIFE)
    # Look first: on SQLite even an empty delete takes the write lock from the players' moves.
    if lapsed.exists():
        for player_id in lapsed.values_list("player", flat=True):
            lapsed.filter(player=player_id).delete()
        hub.publish_on_commit(LOBBY_TOPIC)


def _matches() -> QuerySet[Seat]:
    rated = Race.objects.unfinished().filter(rated=True)
    return Seat.objects.filter(race__in=rated, game__finished_at=None, left=False)


def _renew(player: User) -> Ticket:
    now = timezone.now()
    waiting = queue().filter(player=player).first()
    ticket = Ticket(player=player, since=waiting.since if waiting else now, asked_at=now)
    Ticket.objects.bulk_create(
        [ticket],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["since", "asked_at"],
    )
    if waiting is None:
        hub.publish_on_commit(LOBBY_TOPIC)
    return ticket


@transaction.atomic
def _pair(*player_ids: int) -> None:
    """Does nothing if either has been paired, or has given up, in the meantime."""
    tickets = Ticket.objects.filter(player__in=player_ids)
    players = [ticket.player for ticket in tickets.select_for_update().order_by("pk")]
    if len(players) < FEWEST_PLAYERS or _matches().filter(player__in=players).exists():
        return
    tickets.delete()
    race = Race.objects.create(host=players[0], capacity=len(players), listed=True, rated=True)
    for player in players:
        rooms.add_seat(race, player)
    racing.begin(race)
