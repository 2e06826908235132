"""One worker process, answering one kind of question."""

import logging
import threading
import time

from django.db import Error

from games.coach import leases
from games.coach.analysis import ANALYSES
from games.coach.models import Job, Kind
from games.coach.subjects import Subject
from games.core.background import Task

logger = logging.getLogger(__name__)

BROKE = "The coach could not analyse this game. The fault is in the server's log."


class Desk:
    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        self._job: Job | None = None
        self._pulse = threading.Thread(target=self._show_life, name="pulse", daemon=True)

    def open(self) -> None:
        """Start taking questions. A thread shows life, since one search can take many seconds."""
        self._pulse.start()

    def answer_next(self) -> bool:
        """False if nothing was waiting."""
        self._job = job = leases.claim(self._kind)
        if job is None:
            return False
        try:
            self._answer(job)
        except Error:
            # Once the database is back, the job is found unattended and is taken up again.
            raise
        except Exception:
            logger.exception("The coach failed on %s.", job)
            leases.fail(leases.held(job), BROKE)
        finally:
            self._job = None
        return True

    def _answer(self, job: Job) -> None:
        subject = Subject(job.rules, job.deck, job.moves)
        for answer in ANALYSES[job.kind](subject.opening_position(), subject.line()):
            result = answer.model_dump(mode="json")
            if job.kind != Kind.HINT and not leases.held(job).update(result=result):
                return
        leases.finish(job, result)

    def _show_life(self) -> None:
        def coach_heartbeat() -> None:
            leases.beat(self._kind, self._job)

        task = Task(coach_heartbeat, leases.BEAT_SECONDS)
        while True:
            task.attempt()
            time.sleep(task.every)
