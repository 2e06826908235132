import time

from django.conf import settings
from django.db.models import Exists

from games.core.jobs import uptime
from games.core.jobs.scheduler import chore, for_each
from games.races import matching, rematches, upkeep
from games.races.models import SEEN_EVERY, Race, Ticket

_ANY_RACE = Exists(Race.objects.unfinished())


@chore(every=2, when=Exists(Ticket.objects.all()))
def tend_the_queue() -> None:
    matching.drop_lapsed_tickets()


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
    return time.time() - uptime.steady_since() > seconds
