"""Slow work waits in the database as jobs. An app declares its queues in its `workers` module.

A worker claims a job by one conditional UPDATE, and holds it on a lease that it keeps renewing.
If the work fails or the worker dies, the job is tried again, three times in all.
"""

import contextlib
import logging
import os
import sys
import threading
import time
from collections.abc import Hashable, Iterator
from datetime import timedelta
from typing import Any, Generic, Self, TypeVar

from django.db import models
from django.db.models import Exists, Q, QuerySet
from django.utils import timezone

from games.core.errors import OUTAGES

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
MOST_ATTEMPTS = 3
OPEN = Q(due_at__isnull=False)
"""It selects the jobs that are waiting or running."""

_NICENESS = 10
_MOST_CONSIDERED = 100
_MOST_BEGUN = 4
"""A job that has begun keeps its memory while it waits for its next turn."""
_last_try = threading.Lock()
"""Last tries run one at a time, so that a job which kills its worker takes no other with it."""


class Job(models.Model):
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="When a worker may take it. Empty once done."
    )
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["due_at"], condition=OPEN, name="%(class)s_due")]

    def held(self) -> QuerySet[Self]:
        """Its row, until it ends or another worker takes it. So a late worker writes nothing."""
        return type(self)._default_manager.filter(OPEN, pk=self.pk, attempts=self.attempts)

    def claim(self) -> bool:
        """Returns False if another worker has got there first."""
        now = timezone.now()
        free = self.held().filter(due_at__lte=now)
        self.attempts += 1
        return free.update(due_at=now + LEASE, attempts=self.attempts) > 0

    def finish(self, **fields: Any) -> bool:
        """Ends the job and stores these fields, if it is still this worker's."""
        return self.held().update(due_at=None, **fields) > 0


class Stopwatch:
    """Adds up processor time over a job's turns, so that a busy machine changes no answer."""

    seconds = _resumed_at = 0.0

    def __enter__(self) -> None:
        self._resumed_at = time.thread_time()

    def __exit__(self, *_: object) -> None:
        self.seconds = self.read()

    def read(self) -> float:
        return self.seconds + time.thread_time() - self._resumed_at


Row = TypeVar("Row", bound=Job)


class Queue(Generic[Row]):
    """A subclass names its `jobs`, and says in `run` or `steps` how to do one and `finish` it."""

    name: str
    jobs: QuerySet[Row]
    """All of them, in the order in which one asker's are done."""
    thread = ""
    """The name of another queue, if this one takes turns on its thread."""
    poll_seconds = 2.0
    retry_after = LEASE

    def __init__(self) -> None:
        self._begun: dict[Hashable, tuple[Row, Iterator[None], Stopwatch]] = {}
        self._seconds: dict[Hashable, float] = {}
        """What each asker has had, for as long as it has had a job open."""

    def run(self, job: Row) -> None:
        raise NotImplementedError

    def steps(self, job: Row, stopwatch: Stopwatch) -> Iterator[None]:
        """A long job yields now and then, so that other askers have their turns."""
        self.run(job)
        yield from ()

    def askers(self, job: Row) -> tuple[Hashable, ...]:
        """Who asked, from the widest group to the narrowest. The first has one job at a time."""
        return (None,)

    def give_up(self, job: Row, *, worker_died: bool) -> None:
        """Ends a job whose last try has failed."""
        job.finish()

    def prepare(self) -> None:
        """Runs once, on the queue's thread, before any job."""
        give_way()

    def has_work(self) -> Exists | Q:
        return Exists(self.jobs.filter(OPEN))

    def waiting(self) -> list[Row]:
        return list(self.jobs.filter(due_at__lte=timezone.now())[:_MOST_CONSIDERED])

    def renew_leases(self) -> None:
        for job, _steps, _stopwatch in list(self._begun.values()):
            job.held().update(due_at=timezone.now() + LEASE)

    def take_turn(self) -> bool:
        """Returns False if there was nothing to do."""
        if (job := self._next()) is None:
            return False
        askers = self.askers(job)
        _job, steps, stopwatch = self._begun[askers[0]]
        before = stopwatch.seconds
        try:
            with stopwatch:
                next(steps)
        except Exception as ending:
            del self._begun[askers[0]]
            if isinstance(ending, OUTAGES):
                raise  # Its lease runs out, and it is taken up once the database is back.
            if not isinstance(ending, StopIteration):
                logger.exception("%s failed on try %s of %s.", job, job.attempts, MOST_ATTEMPTS)
                self._try_later(job)
        for asker in askers:
            self._seconds[asker] += stopwatch.seconds - before
        return True

    def _try_later(self, job: Row) -> None:
        if job.attempts < MOST_ATTEMPTS:
            job.held().update(due_at=timezone.now() + self.retry_after)
        else:
            self.give_up(job, worker_died=False)

    def _next(self) -> Row | None:
        """The turn goes to the asker that has had the least time, so no backlog holds up others."""
        jobs = [*(job for job, *_ in self._begun.values()), *self.waiting()]
        had = {asker: self._seconds.get(asker, 0) for job in jobs for asker in self.askers(job)}
        self._seconds = had
        for job in sorted(jobs, key=lambda job: [had[asker] for asker in self.askers(job)]):
            if (group := self.askers(job)[0]) in self._begun:
                return self._begun[group][0]
            if job.attempts >= MOST_ATTEMPTS:
                self.give_up(job, worker_died=True)
            elif len(self._begun) < _MOST_BEGUN and self._begin(job):
                return job
        return None

    def _begin(self, job: Row) -> bool:
        with contextlib.ExitStack() as stack:
            if job.attempts + 1 == MOST_ATTEMPTS:
                if not _last_try.acquire(blocking=False):
                    return False
                stack.callback(_last_try.release)
            if not job.claim():
                return False
            stopwatch = Stopwatch()
            steps = _then_close(self.steps(job, stopwatch), stack.pop_all())
        self._begun[self.askers(job)[0]] = job, steps, stopwatch
        return True


def _then_close(steps: Iterator[None], stack: contextlib.ExitStack) -> Iterator[None]:
    with stack:
        yield from steps


def give_way() -> None:
    """Lowers the priority of this thread on Linux, and of the whole process elsewhere."""
    if sys.platform != "win32":
        with contextlib.suppress(PermissionError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
