from django.db.models import Exists, OuterRef

from games.contests.models import Hold
from games.core.jobs.conditions import NOW, Current
from games.core.jobs.scheduler import chore
from games.daily.challenges import (
    RESERVED_DAYS,
    find_challenge,
    oldest_open_day,
    order_missing_results,
    reserve_deals,
    seal_finished_days,
)
from games.daily.days import today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play.models import Game

_UNOPENED = ~Exists(Challenge.objects.filter(day=Current(today)))
_OVERDUE = Game.objects.filter(finished_at=None, closes_at__lte=NOW, contest=OuterRef("contest"))
_PAST = Hold.objects.filter(mode=DAILY, contest__lt=Current(lambda: oldest_open_day().isoformat()))
_UNSEALED = Exists(_PAST.exclude(Exists(_OVERDUE)))


@chore(every=1, when=_UNOPENED | _UNSEALED)
def turn_the_day() -> None:
    try:
        find_challenge(today())
    finally:
        seal_finished_days()


chore(every=10, when=~Exists(ReservedDeal.objects.all()[RESERVED_DAYS - 1 :]))(reserve_deals)
chore(every=30)(order_missing_results)
