"""One worker process, answering one kind of question."""

import logging
import threading
import time

from django.db import Error

from games.coach import judged_games, leases
from games.coach.analysis import ANALYSES
from games.coach.answers import BROKE, stored
from games.coach.lines import GameLine
from games.coach.models import Job, Question
from games.core.background import Task

logger = logging.getLogger(__name__)


class JobRunner:
    def __init__(self, kind: Question) -> None:
        self._kind = kind
        self._job: Job | None = None
        self._heartbeat = threading.Thread(
            target=self._send_heartbeats, name="heartbeat", daemon=True
        )

    def start(self) -> None:
        """Start taking questions. A thread sends heartbeats, as a search can take many seconds."""
        self._heartbeat.start()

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
        line = GameLine(job.rules, job.deck, job.moves, job.prefix)
        for answer in ANALYSES[job.kind](line.opening_position(), line.parsed_moves(), job):
            result = stored(answer)
            if job.kind != Question.HINT and not leases.held(job).update(result=result):
                return
        if job.kind == Question.JUDGEMENT:
            judged_games.record(job.digest, result)
        leases.finish(job, result)

    def _send_heartbeats(self) -> None:
        def coach_heartbeat() -> None:
            leases.beat(self._kind, self._job)

        task = Task(coach_heartbeat, leases.BEAT_SECONDS)
        while True:
            task.attempt()
            time.sleep(task.every)
