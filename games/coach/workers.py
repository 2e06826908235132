"""The coach's processes. They are apart from the pool's, which they therefore cannot starve."""

from functools import cache

from django.conf import settings

from games import solver
from games.coach.models import Question
from games.coach.runner import JobRunner
from games.core.workers import worker
from games.engine import Position, view_of


@cache
def _runner(kind: Question) -> JobRunner:
    runner = JobRunner(kind)
    runner.start()
    if kind == Question.HINT:
        # So that the first player to ask does not wait for the search to load.
        solver.hint(view_of(Position.deal(1)))
    return runner


@worker("hints", idle=0.04, processes=settings.COACH_WORKERS)
def give_hints() -> bool:
    return _runner(Question.HINT).answer_next()


@worker("outlooks", idle=0.2, processes=settings.COACH_WORKERS)
def give_outlooks() -> bool:
    return _runner(Question.OUTLOOK).answer_next()


@worker("reviews", idle=0.2, processes=settings.COACH_WORKERS)
def give_reviews() -> bool:
    return _runner(Question.REVIEW).answer_next()
