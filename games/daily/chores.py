"""Turning the day, and keeping deals ready for the next. Any number of processes may do so."""

import contextlib

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.computers.yardsticks import all_yardsticks, order_yardsticks
from games.contests import sealing
from games.contests.models import Hold
from games.core.jobs.conditions import NOW, Current
from games.core.jobs.scheduler import chore
from games.core.site_days import last_published
from games.daily.challenges import open_today, read_published_days
from games.daily.days import GRACE, today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play import pool
from games.play.models import Game
from games.play.pool import NoDealReady
from games.solver import VERSION, Difficulty

LEFT_FOR_RACES = 4
"""The reserve takes nothing from a pool this small."""

_UNOPENED = ~Exists(Challenge.objects.filter(day=Current(today), ends_at__gt=NOW))
_OVERDUE = Game.objects.filter(finished_at=None, closes_at__lte=NOW, contest=OuterRef("contest"))
_HOLDS = Hold.objects.filter(mode=DAILY)
_PAST = _HOLDS.filter(deal__challenge__ends_at__lte=Current(lambda: timezone.now() - GRACE))
_UNSEALED = Exists(_PAST.exclude(Exists(_OVERDUE)))
_RESERVE = ReservedDeal.objects.filter(deal__solver_version__gte=VERSION)
_UNREAD = Exists(Challenge.objects.filter(day__gt=Current(last_published)))

# A process must know the hours of the day that is under way, since its own zone may differ.
chore(every=1, when=_UNREAD, before_serving=True)(read_published_days)


@chore(every=1, when=_UNOPENED | _UNSEALED)
def turn_the_day() -> None:
    try:
        with contextlib.suppress(NoDealReady):
            open_today()
    finally:
        seal_finished_days()


def seal_finished_days() -> None:
    """Seal every day that is past its closing time, once `play` has closed its open games."""
    past = _HOLDS.filter(deal__challenge__ends_at__lte=timezone.now() - GRACE)
    for key in past.values_list("contest", flat=True):
        sealing.release(DAILY, key)


@chore(every=10, when=~Exists(_RESERVE[len(Difficulty) - 1 :]))
def reserve_deals() -> None:
    """Set a deal of each grade aside for the coming days, where no race can draw it."""
    ready = pool.secret_deals().filter(solver_version__gte=VERSION)
    for slot, grade in enumerate(Difficulty):
        is_spare = ready.count() > LEFT_FOR_RACES and ready.filter(grade=grade).exists()
        if is_spare and not _RESERVE.filter(slot=slot).exists():
            with contextlib.suppress(IntegrityError, NoDealReady), transaction.atomic():
                ReservedDeal.objects.filter(slot=slot, deal__solver_version__lt=VERSION).delete()
                ReservedDeal.objects.create(slot=slot, deal=pool.draw(grade=grade))


@chore(every=30)
def order_missing_results() -> None:
    """Have the computers play the latest day that they lack, so older days get theirs in turn."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
