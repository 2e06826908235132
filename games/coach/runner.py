"""One worker process, answering some kinds of question."""

import logging
import math
import threading
import time
from typing import Any

from django.db import Error

from games.accounts.quotas import Asker
from games.coach import judged_games, leases
from games.coach.analysis import ANALYSES, Answers, OutOfTime
from games.coach.answers import BROKE, OUT_OF_TIME, Answer, stored
from games.coach.jobs import SEARCH_SECONDS
from games.coach.lines import GameLine
from games.coach.models import Job, Question
from games.core.jobs.scheduler import Task

logger = logging.getLogger(__name__)

_TURN_SECONDS = 0.25
_MOST_AT_ONCE = 4
"""A search that has begun keeps its memory while it waits for its next turn."""


class _Work:
    """A job that has begun. Its clock is processor time, so a busy machine changes nothing."""

    def __init__(self, job: Job) -> None:
        self.job, self.seconds, self._resumed_at = job, 0.0, 0.0
        self._answers: Answers | None = None
        self._latest: Answer | None = None

    def take_turn(self) -> bool:
        """False once there is no more to do."""
        before, self._resumed_at = self._latest, time.thread_time()
        try:
            goes_on = self._search(until=self.seconds + _TURN_SECONDS)
        finally:
            self.seconds = self._clock()
        if goes_on:
            news = self._latest is not None and self._latest != before
            return not news or leases.held(self.job).update(result=self._result()) > 0
        if self.job.kind == Question.JUDGEMENT:
            judged_games.record(self.job.digest, self._result())
        leases.finish(self.job, self._result())
        return False

    def _search(self, until: float) -> bool:
        if self._answers is None:
            job = self.job
            line = GameLine(job.rules, job.deck, job.moves, job.prefix)
            start, moves = line.opening_position(), line.parsed_moves()
            self._answers = ANALYSES[job.kind](start, moves, job, self._clock)
        for answer in self._answers:
            is_first = self._latest is None and answer is not None
            self._latest = answer or self._latest
            if self.job.kind != Question.HINT and (is_first or self._clock() >= until):
                return True
        return False

    def _clock(self) -> float:
        return self.seconds + time.thread_time() - self._resumed_at

    def _result(self) -> dict[str, Any]:
        assert self._latest is not None
        return stored(self._latest)


class JobRunner:
    """Each turn goes to the address that has had the least time, so no backlog holds up another."""

    def __init__(self, *kinds: Question) -> None:
        self._kinds = kinds
        self._begun: dict[str, _Work] = {}
        self._seconds: dict[str | Asker, float] = {}
        """What each address and each asker has had, for as long as it has had a job open."""
        self._heartbeat = threading.Thread(
            target=self._send_heartbeats, name="heartbeat", daemon=True
        )

    def start(self) -> None:
        """Start taking questions. A thread sends heartbeats, as loading the search is slow."""
        self._heartbeat.start()

    def take_turn(self) -> bool:
        """False if nothing was waiting."""
        if (work := self._next()) is None:
            return False
        job, before, goes_on = work.job, work.seconds, False
        try:
            goes_on = work.take_turn()
        except OutOfTime:
            leases.fail(leases.held(job), OUT_OF_TIME)
        except Error:
            # Once the database is back, the job is found unattended and is taken up again.
            raise
        except Exception:
            logger.exception("The coach failed on %s.", job)
            leases.fail(leases.held(job), BROKE)
        finally:
            for who in (job.address, job.asker):
                self._seconds[who] += work.seconds - before
            if not goes_on:
                del self._begun[job.address]
        if not goes_on and job.kind != Question.HINT:
            job.asker.note(SEARCH_SECONDS, math.ceil(work.seconds))
        return True

    def _next(self) -> _Work | None:
        """One job of an address runs at a time. Of those that wait there, accounts take turns."""
        waiting = leases.waiting(self._kinds)
        jobs = [*(work.job for work in self._begun.values()), *waiting]
        askers = [who for job in jobs for who in (job.address, job.asker)]
        self._seconds = had = {who: self._seconds.get(who, 0) for who in askers}
        for job in sorted(jobs, key=lambda job: (had[job.address], had[job.asker])):
            if job.address in self._begun:
                return self._begun[job.address]
            if len(self._begun) < _MOST_AT_ONCE and (claimed := leases.claim(job)):
                return self._begun.setdefault(job.address, _Work(claimed))
        return None

    def _send_heartbeats(self) -> None:
        def coach_heartbeat() -> None:
            for kind in self._kinds:
                leases.beat(kind, *(work.job for work in list(self._begun.values())))

        task = Task(coach_heartbeat, leases.BEAT_SECONDS)
        while True:
            task.attempt()
            time.sleep(task.every)
