"""The coach's processes. They are apart from the pool's, which they therefore cannot starve."""

from functools import cache

from django.conf import settings
from django.db.models import Exists

from games import solver
from games.coach import leases
from games.coach.models import OPEN, Job, Question
from games.coach.runner import JobRunner
from games.core.jobs.scheduler import Task
from games.core.jobs.workers import worker
from games.engine import Position, view_of


@cache
def _runner(kinds: tuple[Question, ...]) -> JobRunner:
    runner = JobRunner(*kinds)
    runner.start()
    # Before any job, so that nobody is charged for loading the search, or waits for a first hint.
    solver.warm_up()
    solver.hint(view_of(Position.deal(1)))
    return runner


def _declare(*kinds: Question, idle: float, kept_warm: bool = False) -> None:
    """Several kinds take turns in the same processes."""

    def answer_questions() -> bool:
        return _runner(kinds).take_turn()

    def keep_queues_open() -> None:
        for kind in kinds:
            leases.keep_open(kind)

    worker(
        leases.worker_for(kinds[0]),
        idle=idle,
        when=Exists(Job.objects.filter(kind__in=kinds, status__in=OPEN)),
        processes=settings.COACH_WORKERS,
        kept_warm=kept_warm,
        stand_in=Task(keep_queues_open, leases.BEAT_SECONDS),
    )(answer_questions)


_declare(Question.HINT, idle=0.04, kept_warm=True)
_declare(Question.JUDGEMENT, Question.REVIEW, idle=0.2)
# On a second thread beside the reviews, so it waits for none. Its search holds no lock of Python's.
_declare(Question.OUTLOOK, idle=0.2)
