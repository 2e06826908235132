"""The worker that keeps the pool of deals filled."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import reduce
from itertools import islice
from operator import or_

from django.conf import settings
from django.db.models import Exists, Q, QuerySet
from django.utils.timezone import now

from games import solver
from games.core.jobs.queues import Queue, give_way
from games.core.jobs.workers import register
from games.core.models import NamedJob
from games.core.site_days import date_of
from games.engine import PROFILES, Position, new_seed, secret_deck
from games.play import pool
from games.play.models import Deal
from games.play.practice import random_deal_number
from games.play.sprints import sprint_prefix
from games.solver import Difficulty

_MOST_NUMBERED = 5
_TRIES_IN_A_STEP = 25
_FIRST_DAILY_SECONDS = 25
_REST = timedelta(hours=1)


def _steps_wanted() -> Iterator[str]:
    """Names the steps, most urgent first."""
    if pool.outdated_deals().exists():
        yield "retire"
    # A fresh install's first sprint and daily do not wait for an idle core.
    if not Deal.objects.filter(number="").exclude(prefix="").exists():
        yield "sprint"
    if not Deal.objects.filter(number="", prefix="").exists():
        yield "first"
    give_way()
    sprints = pool.sprint_deals().count()
    # Whichever is scarcer comes first, so that a rush on one kind cannot starve the other.
    if sprints < min(pool.secret_deals().count(), settings.STOCK_SIZE):
        yield "sprint"
    if lacking := _lacking(pool.secret_deals(), _wanted()):
        yield " ".join(["secret", *lacking])
    if sprints < settings.STOCK_SIZE:
        yield "sprint"
    for rules in PROFILES:
        if lacking := _lacking(pool.numbered_deals(rules), _wanted_numbered()):
            yield " ".join(["numbered", rules, *lacking])


def _look_for_a_sprint() -> None:
    seed = new_seed()
    playout = solver.autoplay(Position.from_deck(secret_deck(seed)))
    if playout.won and (prefix := sprint_prefix(playout.moves)):
        pool.add_secret(seed, playout.moves, Difficulty.EASY.value, prefix)


def _wanted() -> dict[Difficulty, int]:
    """How many secret deals of each grade to keep. Most races take easy ones."""
    each = max(1, settings.STOCK_SIZE // 4)
    return {
        **dict.fromkeys(Difficulty, each),
        Difficulty.EASY: max(2, settings.STOCK_SIZE - 2 * each),
    }


def _look_for_the_first_daily() -> None:
    """A slow machine settles for any grade, rather than keep its first players waiting."""
    deadline = time.monotonic() + _FIRST_DAILY_SECONDS
    while time.monotonic() < deadline:
        if _look_for_a_secret_one(pool.grade_of_day(date_of(now()))):
            return
    _look_for_a_secret_one(*Difficulty)


def _look_for_a_secret_one(*grades: str) -> Deal | None:
    for _ in range(_TRIES_IN_A_STEP):
        seed = new_seed()
        if found := solver.graded_as(Position.from_deck(secret_deck(seed)), grades):
            return pool.add_secret(seed, found.moves, found.difficulty.value)
    return None


def _wanted_numbered() -> dict[Difficulty, int]:
    return dict.fromkeys(Difficulty, min(_MOST_NUMBERED, settings.STOCK_SIZE // 4))


def _look_for_a_numbered_one(rules: str, *grades: str) -> None:
    for _ in range(_TRIES_IN_A_STEP):
        number = random_deal_number()
        if found := solver.graded_as(Position.deal(number, rules), grades):
            pool.add_numbered(number, rules, found.difficulty.value)
            return


def _lacking(deals: QuerySet[Deal], wanted: dict[Difficulty, int]) -> list[Difficulty]:
    ready = Counter(deals.values_list("grade", flat=True))
    return [grade for grade, count in wanted.items() if ready[grade] < count]


_STEPS: dict[str, Callable[..., object]] = {
    "retire": lambda: pool.outdated_deals().update(in_pool=False),
    "sprint": _look_for_a_sprint,
    "first": _look_for_the_first_daily,
    "secret": _look_for_a_secret_one,
    "numbered": _look_for_a_numbered_one,
}


@register
class Pool(Queue[NamedJob]):
    """A job's name is a step and its arguments. Its row lasts until the step is done."""

    name = "pool"

    def prepare(self) -> None:
        """It gives way later, once the site has its first deals."""

    def has_work(self) -> Q:
        stocks = [(pool.sprint_deals(), settings.STOCK_SIZE)]
        graded = [(pool.secret_deals(), _wanted())]
        graded += [(pool.numbered_deals(rules), _wanted_numbered()) for rules in PROFILES]
        for deals, wanted in graded:
            stocks += [(deals.filter(grade=grade.value), count) for grade, count in wanted.items()]
        short = (~Exists(deals[count - 1 :]) for deals, count in stocks if count)
        return reduce(or_, short, Q(Exists(pool.outdated_deals())))

    def waiting(self) -> list[NamedJob]:
        jobs = (NamedJob.objects.get_or_create(name=name)[0] for name in _steps_wanted())
        return list(islice((job for job in jobs if job.due_at and job.due_at <= now()), 1))

    def run(self, job: NamedJob) -> None:
        step, *arguments = job.name.split()
        _STEPS[step](*arguments)
        job.held().delete()

    def give_up(self, job: NamedJob, *, worker_died: bool) -> None:
        """The next try would have a new deal, so a step only rests."""
        job.held().update(due_at=now() + _REST, attempts=0)
