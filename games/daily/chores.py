"""Turning the day, and keeping deals ready for the next. Any number of processes may do so."""

import contextlib
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.computers.yardsticks import all_yardsticks, order_yardsticks
from games.contests import sealing
from games.contests.models import Hold
from games.core.jobs.conditions import NOW, Current
from games.core.jobs.scheduler import chore
from games.daily.challenges import challenge_on
from games.daily.days import GRACE, today
from games.daily.models import DAILY, Challenge, ReservedDeal
from games.play import pool
from games.play.models import Game
from games.play.pool import NoDealReady
from games.solver import Difficulty

RESERVED_DAYS = 3
LEFT_FOR_RACES = 4
"""The reserve takes nothing from a pool this small."""


def oldest_open_day() -> date:
    return (timezone.now() - GRACE).date()


_UNOPENED = ~Exists(Challenge.objects.filter(day=Current(today)))
_OVERDUE = Game.objects.filter(finished_at=None, closes_at__lte=NOW, contest=OuterRef("contest"))
_PAST = Hold.objects.filter(mode=DAILY, contest__lt=Current(lambda: oldest_open_day().isoformat()))
_UNSEALED = Exists(_PAST.exclude(Exists(_OVERDUE)))


@chore(every=1, when=_UNOPENED | _UNSEALED)
def turn_the_day() -> None:
    try:
        with contextlib.suppress(NoDealReady):
            challenge_on(today())
    finally:
        seal_finished_days()


def seal_finished_days() -> None:
    """Seal every day that is past its closing time, once `play` has closed its open games."""
    for key in sealing.holders(DAILY):
        if date.fromisoformat(key) < oldest_open_day():
            sealing.release(DAILY, key)


@chore(every=10, when=~Exists(ReservedDeal.objects.all()[RESERVED_DAYS - 1 :]))
def reserve_deals() -> None:
    """Set easy deals aside for the coming days, where no race can draw them."""
    filled = set(ReservedDeal.objects.values_list("slot", flat=True))
    ready = pool.secret_deals()
    for slot in set(range(RESERVED_DAYS)) - filled:
        if ready.count() <= LEFT_FOR_RACES or not ready.filter(grade=Difficulty.EASY).exists():
            return
        with contextlib.suppress(IntegrityError, NoDealReady), transaction.atomic():
            ReservedDeal.objects.create(slot=slot, deal=pool.draw(grade=Difficulty.EASY))


@chore(every=30)
def order_missing_results() -> None:
    """Have the computers play the latest day that they lack, so older days get theirs in turn."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
