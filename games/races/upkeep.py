"""Rooms that nobody leaves politely: an absent host is replaced, and an idle room expires."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.core.db.queries import stamp_rows
from games.core.jobs.scheduler import for_each
from games.races import rooms
from games.races.models import Race, Seat


def note_arrival(race_id: str, player_id: int) -> None:
    """From now on, this player's absence from the room, or its rematch, means they have gone."""
    here = Q(race=race_id) | Q(race__follows=race_id, race__opens_at=None)
    if seat := _open_seats().filter(here, player=player_id).first():
        Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now())


def note_who_is_here() -> None:
    """Stored, so that it holds across restarts and while processes cannot hear each other."""
    present = [seat for seat in _open_seats().select_related("race") if seat.is_here]
    if not present:
        return
    seats = Seat.objects.filter(pk__in=[seat.pk for seat in present])
    stamp_rows(seats.exclude(seen_at=None, race__in=Race.objects.waiting()), "seen_at")
    if waiting := [seat.race_id for seat in present if seat.race.opens_at is None]:
        stamp_rows(Race.objects.filter(pk__in=waiting), "active_at")


def replace_absent_hosts() -> None:
    limit = timezone.now() - timedelta(seconds=settings.HOST_AWAY_SECONDS)
    absent = _waiting_seats().filter(player=F("race__host"), seen_at__lt=limit)
    for host in absent.select_related("race"):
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


def _open_seats() -> QuerySet[Seat]:
    return Seat.objects.playing().filter(race__in=Race.objects.unfinished())


def _waiting_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(race__in=Race.objects.waiting())
