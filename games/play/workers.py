"""The worker that keeps the stock of proved deals topped up."""

from django.conf import settings

from games import solver
from games.core.workers import worker
from games.engine import Position, new_seed, secret_deck
from games.play.models import Deal
from games.play.stock import EASY, add_to_stock

_SEARCH_SECONDS = 0.5
_EASY_IN_STOCK = 2
_BEFORE_COMPILING = 2


@worker("stock", idle=1)
def tend_stock() -> bool:
    """Does the most urgent step: grading takes longer than proving, so it comes second."""
    stock = Deal.objects.filter(in_stock=True)
    if stock.count() < settings.STOCK_SIZE:
        _prove_one()
    elif ungraded := Deal.objects.filter(number="", grade="").order_by("pk").first():
        _grade(ungraded)
    elif stock.filter(grade=EASY).count() < _EASY_IN_STOCK:
        _look_for_an_easy_one()
    else:
        return False
    return True


def _prove_one() -> None:
    """A short search on a new seed. A failure is cheaper to throw away than to pursue."""
    seed = new_seed()
    position = Position.from_deck(secret_deck(seed))
    # A fresh install should not wait for the compiler to get its first daily and race.
    is_fresh = not Deal.objects.filter(number="")[_BEFORE_COMPILING - 1 :].exists()
    line = solver.quick_win(position) if is_fresh else solver.solve(position, _SEARCH_SECONDS).moves
    if line:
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
