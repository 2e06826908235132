"""The worker that keeps the stock of proved deals topped up."""

from collections.abc import Callable, Sequence

from django.conf import settings

from games import solver
from games.core.workers import give_way, worker
from games.engine import Move, Position, new_seed, secret_deck
from games.play.models import Deal
from games.play.stock import EASY, add_to_stock

_SEARCH_SECONDS = 0.5
_EASY_IN_STOCK = 2
_BEFORE_COMPILING = 2


@worker("stock", idle=1, urgent=True)
def tend_stock() -> bool:
    """Does the most urgent step: grading takes longer than proving, so it comes second."""
    stock = Deal.objects.filter(in_stock=True)
    is_short = stock.count() < settings.STOCK_SIZE
    if is_short and not Deal.objects.filter(number="")[_BEFORE_COMPILING - 1 :].exists():
        # A fresh install's first daily and race wait neither for the compiler nor for an idle core.
        _prove_one(solver.quick_win)
        return True
    give_way()
    if is_short:
        _prove_one(lambda position: solver.solve(position, _SEARCH_SECONDS).moves)
    elif ungraded := Deal.objects.filter(number="", grade="").order_by("pk").first():
        _grade(ungraded)
    elif stock.filter(grade=EASY).count() < _EASY_IN_STOCK:
        _look_for_an_easy_one()
    else:
        return False
    return True


def _prove_one(search: Callable[[Position], Sequence[Move] | None]) -> None:
    """A short search on a new seed. A failure is cheaper to throw away than to pursue."""
    seed = new_seed()
    if line := search(Position.from_deck(secret_deck(seed))):
        add_to_stock(seed, line)


def _grade(deal: Deal) -> None:
    graded = solver.grade(deal.opening_position())
    difficulty = solver.Difficulty.HARD if graded is None else graded.difficulty
    Deal.objects.filter(pk=deal.pk).update(grade=difficulty.value)


def _look_for_an_easy_one() -> None:
    seed = new_seed()
    playout = solver.autoplay(Position.from_deck(secret_deck(seed)))
    if playout.won:
        add_to_stock(seed, playout.moves, EASY)
