"""The worker that keeps the pool of deals filled."""

from collections import Counter
from collections.abc import Callable, Sequence

from django.conf import settings
from django.db.models import Exists, Q, QuerySet

from games import solver
from games.core.jobs.workers import give_way, worker
from games.engine import PROFILES, Move, Position, new_seed, secret_deck
from games.play import pool
from games.play.models import Deal
from games.play.practice import random_deal_number
from games.play.sprints import sprint_prefix
from games.solver import Difficulty

_SEARCH_SECONDS = 0.5
_BEFORE_COMPILING = 2
_MOST_NUMBERED = 5


def fill_pool() -> bool:
    """Does the most urgent step: grading takes longer than proving, so it comes second."""
    ready = pool.secret_deals().count()
    is_short = ready < settings.STOCK_SIZE
    if is_short and not Deal.objects.filter(number="")[_BEFORE_COMPILING - 1 :].exists():
        # A fresh install's first daily and race wait neither for the compiler nor for an idle core.
        _prove_one(solver.quick_win)
        return True
    if not Deal.objects.filter(number="").exclude(prefix="").exists():
        _look_for_a_sprint()
        return True
    give_way()
    sprints = pool.sprint_deals().count()
    easy = pool.secret_deals().filter(grade=Difficulty.EASY).count()
    # Whichever is scarcer comes first, so that a rush on one kind cannot starve the other.
    if sprints < min(ready, settings.STOCK_SIZE):
        _look_for_a_sprint()
    elif ready and (in_play := _ungraded().filter(in_pool=False).first()):
        _grade(in_play)
    elif is_short and ready and easy < _wanted()[Difficulty.EASY]:
        _look_for({Difficulty.EASY})
    elif is_short:
        _prove_one(lambda position: solver.solve(position, _SEARCH_SECONDS).moves)
    elif ungraded := _ungraded().first():
        _grade(ungraded)
    else:
        return _look_for_a_secret_one() or any(map(_look_for_a_numbered_one, PROFILES))
    return True


def _look_for_a_sprint() -> None:
    """From a game of its own: an easy deal's stored line may be the solver's, which peeks."""
    seed = new_seed()
    playout = solver.autoplay(Position.from_deck(secret_deck(seed)))
    if playout.won and (prefix := sprint_prefix(playout.moves)):
        pool.add_secret(seed, playout.moves, Difficulty.EASY.value, prefix)


def _ungraded() -> QuerySet[Deal]:
    return Deal.objects.filter(number="", grade="").order_by("pk")


def _prove_one(search: Callable[[Position], Sequence[Move] | None]) -> None:
    """A short search on a new seed. A failure is cheaper to throw away than to pursue."""
    seed = new_seed()
    if line := search(Position.from_deck(secret_deck(seed))):
        pool.add_secret(seed, line)


def _grade(deal: Deal) -> None:
    graded = solver.grade(deal.opening_position())
    difficulty = Difficulty.HARD if graded is None else graded.difficulty
    Deal.objects.filter(pk=deal.pk).update(grade=difficulty.value)


def _wanted() -> dict[Difficulty, int]:
    """Of secret deals. Dailies and most races take easy ones."""
    each = max(1, settings.STOCK_SIZE // 4)
    return {**dict.fromkeys(Difficulty, each), Difficulty.EASY: 2 * each}


def _look_for_a_secret_one() -> bool:
    """False if there are enough of each grade."""
    if lacking := _lacking(pool.secret_deals(), _wanted()):
        _look_for(lacking)
    return bool(lacking)


def _look_for(grades: set[Difficulty]) -> None:
    seed = new_seed()
    if found := _graded_as(grades, Position.from_deck(secret_deck(seed))):
        pool.add_secret(seed, found.moves, found.difficulty.value)


def _wanted_numbered() -> dict[Difficulty, int]:
    return dict.fromkeys(Difficulty, min(_MOST_NUMBERED, settings.STOCK_SIZE // 4))


def _look_for_a_numbered_one(rules: str) -> bool:
    """False if there are enough of each grade. The coach has a list to fall back on."""
    if lacking := _lacking(pool.numbered_deals(rules), _wanted_numbered()):
        number = random_deal_number()
        if found := _graded_as(lacking, Position.deal(number, rules)):
            pool.add_numbered(number, rules, found.difficulty.value)
    return bool(lacking)


def _lacking(deals: QuerySet[Deal], wanted: dict[Difficulty, int]) -> set[Difficulty]:
    ready = Counter(deals.values_list("grade", flat=True))
    return {grade for grade, count in wanted.items() if ready[grade] < count}


def _graded_as(grades: set[Difficulty], start: Position) -> solver.Grade | None:
    if grades == {Difficulty.EASY}:
        # The hints alone settle that, so the longer search is spared.
        playout = solver.autoplay(start)
        return solver.Grade(Difficulty.EASY, playout.moves) if playout.won else None
    found = solver.grade(start)
    return found if found and found.difficulty in grades else None


def has_work() -> Q:
    """The condition under which `fill_pool` finds something to do."""
    stocks = [
        (pool.secret_deals(), settings.STOCK_SIZE),
        (pool.sprint_deals(), settings.STOCK_SIZE),
    ]
    graded = [(pool.secret_deals(), _wanted())]
    graded += [(pool.numbered_deals(rules), _wanted_numbered()) for rules in PROFILES]
    for deals, wanted in graded:
        stocks += [(deals.filter(grade=grade.value), count) for grade, count in wanted.items()]
    short = [~Exists(deals[count - 1 :]) for deals, count in stocks if count]
    return Q(Exists(_ungraded()), *short, _connector=Q.OR)


worker("pool", idle=2, when=has_work(), urgent=True)(fill_pool)
