"""The worker that keeps the pool of deals filled."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from django.conf import settings
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils.timezone import now

from games import solver
from games.core.jobs.queues import Queue, give_way
from games.core.jobs.workers import register
from games.core.models import NamedJob
from games.engine import PROFILES, Move, Position, new_seed, secret_deck
from games.play import pool
from games.play.models import Deal
from games.play.practice import random_deal_number
from games.play.sprints import sprint_prefix
from games.solver import Difficulty

_SEARCH_SECONDS = 0.5
_BEFORE_COMPILING = 2
_MOST_NUMBERED = 5
_REST = timedelta(hours=1)


def _steps_wanted() -> Iterator[str]:
    """Names the steps, most urgent first. Grading takes longer than proving, so it comes second."""
    ready = pool.secret_deals().count()
    is_short = ready < settings.STOCK_SIZE
    # A fresh install's first daily and race wait neither for the compiler nor for an idle core.
    if is_short and not Deal.objects.filter(number="")[_BEFORE_COMPILING - 1 :].exists():
        yield "quick"
    if not Deal.objects.filter(number="").exclude(prefix="").exists():
        yield "sprint"
    give_way()
    # Whichever is scarcer comes first, so that a rush on one kind cannot starve the other.
    if pool.sprint_deals().count() < min(ready, settings.STOCK_SIZE):
        yield "sprint"
    if ready:
        yield from _ungraded().filter(in_pool=False).values_list("step", flat=True)
    lacking = _lacking(pool.secret_deals(), _wanted())
    if is_short and ready and Difficulty.EASY in lacking:
        yield "secret easy"
    if is_short:
        yield "prove"
    yield from _ungraded().values_list("step", flat=True)
    if lacking:
        yield " ".join(["secret", *lacking])
    for rules in PROFILES:
        if lacking := _lacking(pool.numbered_deals(rules), _wanted_numbered()):
            yield " ".join(["numbered", rules, *lacking])


def _look_for_a_sprint() -> None:
    """It plays a game of its own: an easy deal's stored line may be the solver's, which peeks."""
    seed = new_seed()
    playout = solver.autoplay(Position.from_deck(secret_deck(seed)))
    if playout.won and (prefix := sprint_prefix(playout.moves)):
        pool.add_secret(seed, playout.moves, Difficulty.EASY.value, prefix)


def _ungraded() -> QuerySet[Any]:
    step = Concat(Value("grade "), "pk", output_field=CharField())
    given_up = NamedJob.objects.filter(name=OuterRef("step"), due_at=None)
    deals = Deal.objects.filter(number="", grade="").annotate(step=step)
    return deals.exclude(Exists(given_up)).order_by("pk")


def _prove_one(search: Callable[[Position], Sequence[Move] | None]) -> None:
    """A short search on a new seed. A failure is cheaper to throw away than to pursue."""
    seed = new_seed()
    if line := search(Position.from_deck(secret_deck(seed))):
        pool.add_secret(seed, line)


def _grade(deal_id: str) -> None:
    deal = Deal.objects.filter(pk=deal_id)
    graded = solver.grade(deal.get().opening_position())
    deal.update(grade=(Difficulty.HARD if graded is None else graded.difficulty).value)


def _wanted() -> dict[Difficulty, int]:
    """How many secret deals of each grade to keep. Dailies and most races take easy ones."""
    each = max(1, settings.STOCK_SIZE // 4)
    return {**dict.fromkeys(Difficulty, each), Difficulty.EASY: 2 * each}


def _look_for_a_secret_one(*grades: str) -> None:
    seed = new_seed()
    if found := _graded_as(grades, Position.from_deck(secret_deck(seed))):
        pool.add_secret(seed, found.moves, found.difficulty.value)


def _wanted_numbered() -> dict[Difficulty, int]:
    return dict.fromkeys(Difficulty, min(_MOST_NUMBERED, settings.STOCK_SIZE // 4))


def _look_for_a_numbered_one(rules: str, *grades: str) -> None:
    number = random_deal_number()
    if found := _graded_as(grades, Position.deal(number, rules)):
        pool.add_numbered(number, rules, found.difficulty.value)


def _lacking(deals: QuerySet[Deal], wanted: dict[Difficulty, int]) -> list[Difficulty]:
    ready = Counter(deals.values_list("grade", flat=True))
    return [grade for grade, count in wanted.items() if ready[grade] < count]


def _graded_as(grades: tuple[str, ...], start: Position) -> solver.Grade | None:
    if grades == (Difficulty.EASY,):
        # The hints alone settle that, so the longer search is spared.
        playout = solver.autoplay(start)
        return solver.Grade(Difficulty.EASY, playout.moves) if playout.won else None
    found = solver.grade(start)
    return found if found and found.difficulty in grades else None


_STEPS: dict[str, Callable[..., None]] = {
    "quick": lambda: _prove_one(solver.quick_win),
    "prove": lambda: _prove_one(lambda start: solver.solve(start, _SEARCH_SECONDS).moves),
    "sprint": _look_for_a_sprint,
    "grade": _grade,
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
        stocks = [
            (each, settings.STOCK_SIZE) for each in (pool.secret_deals(), pool.sprint_deals())
        ]
        graded = [(pool.secret_deals(), _wanted())]
        graded += [(pool.numbered_deals(rules), _wanted_numbered()) for rules in PROFILES]
        for deals, wanted in graded:
            stocks += [(deals.filter(grade=grade.value), count) for grade, count in wanted.items()]
        short = (~Exists(deals[count - 1 :]) for deals, count in stocks if count)
        return reduce(or_, short, Q(Exists(_ungraded())))

    def waiting(self) -> list[NamedJob]:
        jobs = (NamedJob.objects.get_or_create(name=name)[0] for name in _steps_wanted())
        return list(islice((job for job in jobs if job.due_at and job.due_at <= now()), 1))

    def run(self, job: NamedJob) -> None:
        step, *arguments = job.name.split()
        _STEPS[step](*arguments)
        job.held().delete()

    def give_up(self, job: NamedJob, *, worker_died: bool) -> None:
        """A deal stays ungraded. Any other step would have a new deal, so it only rests."""
        is_final = job.name.startswith("grade")
        job.held().update(due_at=None if is_final else now() + _REST, attempts=0)
