"""Deadlines need no chore here: `play` closes overdue games, and the last one ends its race."""

import time
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.core.background import chore
from games.races import matching, racing, upkeep
from games.races.models import Race

_JUST_OPENED = timedelta(seconds=1.5)
_started = time.monotonic()


@chore(every=0.5)
def announce_openings() -> None:
    """The end of a countdown changes no row, so nothing else tells the spectators."""
    now = timezone.now()
    for race in Race.objects.unfinished().filter(opens_at__range=(now - _JUST_OPENED, now)):
        race.announce()


@chore(every=2)
def resign_those_who_left() -> None:
    for race in Race.objects.unfinished().filter(seats__left=True, seats__game__finished_at=None):
        racing.resign_leavers(race)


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
