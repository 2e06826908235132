"""Deadlines need no chore here: `play` closes overdue games, and the last one ends its race."""

import time
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.core.background import chore, for_each
from games.races import endings, matching, racing, rematches, upkeep
from games.races.models import SEEN_EVERY, Race, Seat, Ticket

_CLOCK_SKEW = timedelta(seconds=1)
_looked_at = timezone.now()
_started = time.monotonic()
_ANY_RACE = Exists(Race.objects.unfinished())


@chore(every=0.5, when=_ANY_RACE)
def announce_openings() -> None:
    """The end of a countdown changes no row, so nothing else tells the spectators."""
    global _looked_at
    now = timezone.now()
    opened = Race.objects.unfinished().filter(opens_at__range=(_looked_at - _CLOCK_SKEW, now))
    for race in opened:
        race.announce()
    _looked_at = now


@chore(every=2, when=_ANY_RACE)
def resign_those_who_left() -> None:
    left = Race.objects.unfinished().filter(seats__left=True, seats__game__finished_at=None)
    for_each(left, racing.resign_leavers)


@chore(every=2, when=Exists(Ticket.objects.all()))
def tend_the_queue() -> None:
    matching.drop_lapsed_tickets()


@chore(every=2, when=_ANY_RACE)
def wind_up_races() -> None:
    """Completes an ending that a crash cut short."""
    people = Seat.objects.people().playing().filter(race=OuterRef("pk"))
    running = Race.objects.unfinished().filter(opens_at__lte=timezone.now())
    for_each(running.filter(~Q(ended_by="") | ~Exists(people)), endings.wind_up)


# Chores run a little late, and `SEEN_EVERY` is a promise.
@chore(every=min(SEEN_EVERY.total_seconds() * 0.75, settings.HOST_AWAY_SECONDS / 3), when=_ANY_RACE)
def note_who_is_here() -> None:
    upkeep.note_who_is_here()


@chore(every=1, when=_ANY_RACE)
def tend_the_rematches() -> None:
    offered = Race.objects.waiting().exclude(follows=None)
    if _has_been_up_for(rematches.OFFER_LIFE.total_seconds()):
        for_each(offered.all(), rematches.drop_lapsed_offers)
    for_each(offered, rematches.start_if_agreed)


@chore(every=min(5, settings.HOST_AWAY_SECONDS / 3), when=_ANY_RACE)
def tend_the_rooms() -> None:
    if _has_been_up_for(settings.HOST_AWAY_SECONDS):
        upkeep.replace_absent_hosts()
        upkeep.close_idle_rooms()


def _has_been_up_for(seconds: float) -> bool:
    """After a restart everyone looks absent, until they have had time to reconnect."""
    return time.monotonic() - _started > seconds
