"""The worker's side of the coach's queues."""

import math
from collections.abc import Hashable, Iterator
from datetime import timedelta

from django.conf import settings

from games import solver
from games.coach.analysis import ANALYSES, Answers, OutOfTime
from games.coach.answers import BROKE, GAVE_UP, OUT_OF_TIME, stored
from games.coach.jobs import SEARCH_SECONDS
from games.coach.lines import made_whole
from games.coach.models import QUICK, Job, JudgedGame, Question
from games.core.jobs.queues import Queue, Stopwatch
from games.core.jobs.workers import register
from games.engine import Move, Position, view_of
from games.play.models import position_after

_TURN_SECONDS = 0.25


class Questions(Queue[Job]):
    poll_seconds = 0.2
    retry_after = timedelta()  # someone is waiting

    def prepare(self) -> None:
        """Loads the search, so that nobody is charged for that, or waits for a first hint."""
        solver.hint(view_of(Position.deal(1)))
        solver.warm_up()
        super().prepare()

    def askers(self, job: Job) -> tuple[Hashable, ...]:
        return job.address, job.asker

    def give_up(self, job: Job, *, worker_died: bool) -> None:
        job.fail(GAVE_UP if worker_died else BROKE)


class Hints(Questions):
    name, poll_seconds = "hints", 0.04
    jobs = Job.objects.filter(kind__in=QUICK).order_by("created_at")

    def steps(self, job: Job, stopwatch: Stopwatch) -> Iterator[None]:
        [answer] = _answers(job, stopwatch)
        assert answer is not None
        # Hints are many, and their digest is enough to find one again.
        job.end(result=stored(answer), deck="", prefix="", moves="")
        yield from ()


class Searches(Questions):
    """A search takes turns, shows what it has found after each, and is charged by the second."""

    def steps(self, job: Job, stopwatch: Stopwatch) -> Iterator[None]:
        try:
            yield from self._search(job, stopwatch)
        except OutOfTime:
            job.fail(OUT_OF_TIME)
        except Exception:
            job.asker.note(SEARCH_SECONDS, math.ceil(stopwatch.read()))
            raise
        job.asker.note(SEARCH_SECONDS, math.ceil(stopwatch.read()))

    def _search(self, job: Job, stopwatch: Stopwatch) -> Iterator[None]:
        latest = shown = None
        for answer in _answers(job, stopwatch):
            latest = answer or latest
            if (latest and not shown) or stopwatch.read() >= stopwatch.seconds + _TURN_SECONDS:
                if latest and latest != shown and not job.held().update(result=stored(latest)):
                    return
                shown = latest
                yield
        assert latest is not None
        result = stored(latest)
        if job.kind == Question.JUDGEMENT:
            JudgedGame.record(job.digest, result)
        if job.end(result=result):
            # The answer replaces those of shorter searches, which are left to expire.
            Job.objects.filter(digest=job.digest, seconds__lt=job.seconds).update(kept=False)


class Outlooks(Searches):
    name = "outlooks"
    jobs = Job.objects.filter(kind=Question.OUTLOOK).order_by("created_at")


class Reviews(Searches):
    name = "reviews"
    jobs = Job.objects.filter(kind__in=[Question.JUDGEMENT, Question.REVIEW]).order_by("created_at")


def _answers(job: Job, stopwatch: Stopwatch) -> Answers:
    start = position_after(job.rules, made_whole(job.deck), job.prefix)
    return ANALYSES[job.kind](start, list(map(Move.parse, job.moves.split())), job, stopwatch.read)


if settings.COACH_WORKERS:
    for queue in (Hints, Outlooks, Reviews):
        register(queue)
