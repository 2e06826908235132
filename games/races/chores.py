"""What time does to the queue, to offers of a rematch, and to rooms that nobody leaves politely."""

import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F
from django.utils import timezone

from games.core.db.queries import stamp_rows
from games.core.jobs import uptime
from games.core.jobs.scheduler import chore, for_each
from games.core.realtime.hub import hub
from games.races import rematches, rooms
from games.races.matching import TICKET_LIFE
from games.races.models import LOBBY_TOPIC, SEEN_EVERY, Race, Seat, Ticket

_ANY_RACE = Exists(Race.objects.unfinished())


@chore(every=2, when=Exists(Ticket.objects.all()))
def drop_lapsed_tickets() -> None:
    lapsed = Ticket.objects.filter(asked_at__lt=timezone.now() - TICKET_LIFE)
    # Look first: on SQLite even an empty delete takes the write lock from the players' moves.
    if player_ids := list(lapsed.values_list("player", flat=True)):
        for player_id in player_ids:
            lapsed.filter(player=player_id).delete()
        hub.publish_on_commit(LOBBY_TOPIC)


# Chores run a little late, and `SEEN_EVERY` is a promise.
@chore(every=min(SEEN_EVERY.total_seconds() * 0.75, settings.HOST_AWAY_SECONDS / 3), when=_ANY_RACE)
def note_who_is_here() -> None:
    """Store it, so that it holds across restarts and while processes cannot hear each other."""
    playing = Seat.objects.playing().filter(race__in=Race.objects.unfinished())
    present = [seat for seat in playing.select_related("race") if seat.is_here]
    seats = Seat.objects.filter(pk__in=[seat.pk for seat in present])
    stamp_rows(seats.exclude(seen_at=None, race__in=Race.objects.waiting()), "seen_at")
    stamp_rows(
        Race.objects.waiting().filter(pk__in=[seat.race_id for seat in present]), "active_at"
    )


@chore(every=1, when=_ANY_RACE)
def tend_the_rematches() -> None:
    offered = Race.objects.waiting().exclude(follows=None)
    if _has_been_up_for(rematches.OFFER_LIFE.total_seconds()):
        for_each(offered.all(), rematches.drop_lapsed_offers)
    for_each(offered, rematches.start_if_agreed)


@chore(every=min(5, settings.HOST_AWAY_SECONDS / 3), when=_ANY_RACE)
def tend_the_rooms() -> None:
    if _has_been_up_for(settings.HOST_AWAY_SECONDS):
        replace_absent_hosts()
        close_idle_rooms()


def replace_absent_hosts() -> None:
    limit = timezone.now() - timedelta(seconds=settings.HOST_AWAY_SECONDS)
    hosts = Seat.objects.filter(race__in=Race.objects.waiting(), player=F("race__host"))
    for host in hosts.filter(seen_at__lt=limit).select_related("race"):
        heir = next((seat for seat in host.race.seats.people() if seat.is_here), None)
        if heir is None or host.is_here:
            continue
        with transaction.atomic():
            race = Race.objects.locked().waiting().filter(pk=host.race_id).first()
            if race and race.host_id == host.player_id and race.seats.contains(heir):
                race.host_id = heir.player_id
                race.save(update_fields=["host"])
                race.announce()


def close_idle_rooms() -> None:
    limit = timezone.now() - timedelta(minutes=settings.ROOM_IDLE_MINUTES)
    idle = Race.objects.waiting().filter(active_at__lt=limit)

    @transaction.atomic
    def close_if_still_idle(seen: Race) -> None:
        if race := idle.locked().filter(pk=seen.pk).first():
            rooms.close_room(race)

    for_each(idle, close_if_still_idle)


def _has_been_up_for(seconds: float) -> bool:
    """After a restart everyone looks absent, until they have had time to reconnect."""
    return time.time() - uptime.steady_since() > seconds
