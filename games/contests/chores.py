"""What time does to rounds, in every way to play that has them."""

import logging
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.contests import rounds
from games.contests.contest import all_contests
from games.contests.models import Round
from games.contests.rounds import RoundContest
from games.core.db.queries import stamp_rows
from games.core.jobs import uptime
from games.core.jobs.conditions import NOW
from games.core.jobs.scheduler import chore, for_each

logger = logging.getLogger(__name__)

_OWNERS = [each for each in all_contests() if isinstance(each, RoundContest)]


def _any(rows: Callable[[RoundContest], QuerySet[Any]]) -> Exists:
    return reduce(or_, (Exists(rows(owner)) for owner in _OWNERS))


def _live(owner: RoundContest) -> QuerySet[Round]:
    return owner.in_play().filter(owner.live_rounds)


def _awaited(owner: RoundContest) -> QuerySet[Round]:
    return _live(owner).exclude(last_finish_at=None)


def _due(owner: RoundContest, now: object = NOW) -> QuerySet[Round]:
    return owner.in_play().filter(Q(closes_at__lte=now) | ~Q(ended_by=""))


@chore(every=1, when=_any(_live))
def serve_rounds() -> None:
    with uptime.trial_write():
        for owner in _OWNERS:
            served = _live(owner).exclude(served_at=None)
            stamp_rows(owner.model._default_manager.filter(pk__in=served), "served_at")
        for owner in _OWNERS:
            opened = _live(owner).filter(served_at=None, opens_at__lte=timezone.now())
            for_each(opened, rounds.note_opening)


@receiver(uptime.came_back)
def resume_rounds(**_: Any) -> None:
    for owner in _OWNERS:
        unserved = _live(owner).exclude(served_at__gt=timezone.now() - rounds.SHORTEST_OUTAGE)
        try:
            for_each(unserved, rounds.resume)
        except ExceptionGroup:
            # The site waits for this, so a faulty round must not stop it.
            logger.exception("A round could not be resumed")


@chore(every=0.5, when=_any(_due))
def end_overdue_rounds() -> None:
    for owner in _OWNERS:
        for_each(_due(owner, timezone.now()), rounds.end_if_due)


@chore(every=2, when=_any(_awaited))
def end_deserted_rounds() -> None:
    for owner in _OWNERS:
        for_each(_awaited(owner), _end_if_deserted)


def _end_if_deserted(round: Round) -> None:
    if rounds.is_deserted(round):
        rounds.end_if_due(round)
