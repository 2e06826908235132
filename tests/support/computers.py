"""Computers' games, outside any real contest."""

from datetime import timedelta

from django.utils import timezone

from games.computers.models import Plan
from games.computers.rivals import account_for, start_playing
from games.computers.workers import Plans
from games.contests.contest import RANKED
from games.play.models import Game

MODE = "trial"


def seat(player, deal, *, key="key", seconds=1200, opens_in=0, **fields):
    opens_at = timezone.now() + timedelta(seconds=opens_in)
    times = {"opens_at": opens_at, "started_at": opens_at}
    times["closes_at"] = opens_at + timedelta(seconds=seconds)
    fields = {"mode": MODE, **RANKED, **times, **fields}
    return Game.objects.create(player=player, deal=deal, contest=key, **fields)


def seat_computer(deal, level=3, *, pace_ms=None, seed=1, **options):
    """With `pace_ms`, its plan is ready: to follow the winning line at that pace."""
    game = seat(account_for(level), deal, **options)
    start_playing(game)
    steps = [f"{n * pace_ms}:{move}" for n, move in enumerate(deal.solution.split(), 1) if pace_ms]
    Plan.objects.filter(game=game).update(steps=" ".join(steps), seed=seed)
    return game


def make_plans():
    """As the worker would."""
    while Plans().take_turn():
        pass


def set_results(deal, *cards_home, ms=600_000):
    """The five levels' results on a daily's deal, each after 500 moves."""
    for level, home in enumerate(cards_home, 1):
        Plan.objects.filter(deal=deal, game=None, level=level).update(
            steps=f"{ms}:resign", cards_home=home, score_moves=500, score_ms=ms, pending=False
        )
