"""The pool of deals that the hints win and that are not yet used, which a worker keeps filled.

Contests draw secret deals. Practice draws numbered ones, which a guest's browser can shuffle too.
Sprints have secret deals of their own, so that no number of them can use up the daily's.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext_lazy as _

from games.accounts.quotas import Asker
from games.core.errors import Unavailable
from games.core.http.throttle import count_use
from games.engine import STANDARD, Move, secret_deck
from games.engine.cards import format_cards
from games.play.models import Deal
from games.play.practice import numbered_deal
from games.solver import VERSION, Difficulty

_RETRY_SECONDS = 2
_LATELY_SECONDS = 600
_DRAWS_FOR_EACH_LEFT = 4
EASY, MEDIUM, HARD = Difficulty
_NEAREST_FIRST = {EASY: (EASY, MEDIUM), MEDIUM: (MEDIUM, EASY), HARD: (HARD, MEDIUM)}
_WEEK = (EASY, EASY, EASY, MEDIUM, MEDIUM, HARD, MEDIUM)


class NoDealReady(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            _("The solver is still proving a deal winnable. Try again in a few seconds."),
            retry_after=_RETRY_SECONDS,
        )


def secret_deals() -> QuerySet[Deal]:
    return Deal.objects.filter(in_pool=True, number="", prefix="")


def sprint_deals() -> QuerySet[Deal]:
    return Deal.objects.filter(in_pool=True, number="").exclude(prefix="")


def numbered_deals(rules: str) -> QuerySet[Deal]:
    return Deal.objects.filter(in_pool=True, seed="", rules=rules)


def outdated_deals() -> QuerySet[Deal]:
    """An older solver had other hints, and perhaps another scale of grades."""
    return Deal.objects.filter(in_pool=True, solver_version__lt=VERSION)


def grade_of_day(day: date) -> Difficulty:
    """The daily is gentle on Monday, and hardest on Saturday."""
    return _WEEK[day.weekday()]


def add_secret(
    seed: str, solution: Sequence[Move], grade: str, prefix: Sequence[Move] = ()
) -> Deal:
    """With a prefix, it is kept for a sprint."""
    return Deal.objects.create(
        rules=STANDARD.name,
        seed=seed,
        deck=format_cards(secret_deck(seed)),
        solution=" ".join(map(str, solution)),
        prefix=" ".join(map(str, prefix)),
        grade=grade,
        solver_version=VERSION,
        in_pool=True,
    )


def add_numbered(number: int, rules: str, grade: str) -> None:
    deal = Deal.objects.filter(pk=numbered_deal(number, rules).pk)
    deal.update(grade=grade, solver_version=VERSION, in_pool=True)


def draw(origin: dict[str, Any] | None = None, *, grade: Difficulty = MEDIUM) -> Deal:
    """Take a secret deal of this grade, or else of the nearest, so that nobody waits for one.

    The deal's own `grade` says which it is. Inside a transaction, a rollback puts it back.
    """
    best, next_best = _NEAREST_FIRST[grade]
    rank = Case(When(grade=best, then=0), When(grade=next_best, then=1), default=2)
    if deal := _take(secret_deals().order_by(rank, "pk"), origin or {}):
        return deal
    raise NoDealReady


@transaction.atomic
def draw_in_turn(origin: dict[str, Any], grade: Difficulty, *, sprint: bool) -> Deal:
    """Draws for a race or a round. A sprint's `prefix` leads to where the hints win from.

    The more an address has drawn of late, the more it must leave for others. So one that draws
    without end waits for the worker, while a stranger finds a deal ready.
    """
    drawn, _wait = count_use(f"drawn:{Asker.now().address}", seconds=_LATELY_SECONDS)
    for_others = min(drawn // _DRAWS_FOR_EACH_LEFT, 2 * settings.STOCK_SIZE // 3)
    if (sprint_deals() if sprint else secret_deals()).count() <= for_others:
        raise NoDealReady
    if not sprint:
        return draw(origin, grade=grade)
    if deal := _take(sprint_deals().order_by("pk"), origin):
        return deal
    raise NoDealReady


def draw_numbered(rules: str, grade: Difficulty) -> Deal | None:
    """Take a numbered deal of exactly this grade, if one is ready."""
    return _take(numbered_deals(rules).filter(grade=grade).order_by("pk"), {})


def _take(deals: QuerySet[Deal], origin: dict[str, Any]) -> Deal | None:
    """The first of them that no other process has taken meanwhile."""
    while deal := deals.first():
        if Deal.objects.filter(pk=deal.pk, in_pool=True).update(in_pool=False, origin=origin):
            deal.in_pool, deal.origin = False, origin
            return deal
    return None
