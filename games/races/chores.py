"""Deadlines need no chore here: `play` closes overdue games, and the last one ends its race."""

import time
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.core.background import chore, for_each
from games.races import matching, racing, upkeep
from games.races.models import Race

_CLOCK_SKEW = timedelta(seconds=1)
_looked_at = timezone.now()
_started = time.monotonic()


@chore(every=0.5)
def announce_openings() -> None:
    """The end of a countdown changes no row, so nothing else tells the spectators."""
    global _looked_at
    now = timezone.now()
    opened = Race.objects.unfinished().filter(opens_at__range=(_looked_at - _CLOCK_SKEW, now))
    for race in opened:
        race.announce()
    _looked_at = now


@chore(every=2)
def resign_those_who_left() -> None:
    left = Race.objects.unfinished().filter(seats__left=True, seats__game__finished_at=None)
    for_each(left, racing.resign_leavers)


@chore(every=2)
def tend_the_queue() -> None:
    matching.drop_lapsed_tickets()


@chore(every=min(5, settings.HOST_AWAY_SECONDS / 3))
def tend_the_rooms() -> None:
    upkeep.note_who_is_here()
    # After a restart everyone looks absent, until they have had time to reconnect.
    if time.monotonic() - _started > settings.HOST_AWAY_SECONDS:
        upkeep.replace_absent_hosts()
        upkeep.close_idle_rooms()
