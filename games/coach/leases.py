"""A worker's side of the queue. It holds a job only for as long as it shows signs of life."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.coach.answers import GAVE_UP
from games.coach.models import Job, Question, Queue, Status
from games.engine import Reason

BEAT_SECONDS = 5
SILENCE = timedelta(seconds=15)
MOST_ATTEMPTS = 3

_NOBODY = {"account": None, "address": ""}


def cutoff() -> datetime:
    """A worker not heard from since then is taken for dead."""
    return timezone.now() - SILENCE


def has_worker(kind: str) -> bool:
    return Queue.objects.filter(kind=kind, seen_at__gte=cutoff()).exists()


def worker_for(kind: str) -> str:
    return "hints" if kind == Question.HINT else "reviews"


def keep_open(kind: str) -> None:
    """Show that a question of this kind would be answered."""
    now = timezone.now()
    if not Queue.objects.filter(kind=kind).update(seen_at=now):
        Queue.objects.bulk_create([Queue(kind, now)], ignore_conflicts=True)


def beat(kind: str, *jobs: Job) -> None:
    """Show that a worker is alive, and take back the jobs of any that is not."""
    for job in jobs:
        held(job).update(seen_at=timezone.now())
    keep_open(kind)
    orphans = Job.objects.filter(kind=kind, status=Status.RUNNING, seen_at__lt=cutoff())
    if orphans.exists():
        fail(orphans.filter(attempts__gte=MOST_ATTEMPTS), GAVE_UP)
        orphans.filter(attempts__lt=MOST_ATTEMPTS).update(status=Status.QUEUED)


def waiting(kinds: Collection[str]) -> list[Job]:
    """Oldest first, with no more than is needed to choose one."""
    queued = Job.objects.filter(kind__in=kinds, status=Status.QUEUED)
    return list(queued.only("account", "address", "attempts").order_by("created_at"))


def claim(seen: Job) -> Job | None:
    """None if another worker has got there first."""
    untaken = Job.objects.filter(pk=seen.pk, status=Status.QUEUED, attempts=seen.attempts)
    seen.attempts += 1
    if untaken.update(status=Status.RUNNING, attempts=seen.attempts, seen_at=timezone.now()):
        return held(seen).first()
    return None


def held(job: Job) -> QuerySet[Job]:
    """Empty once the job has been given to another worker, so that a late one writes nothing."""
    return Job.objects.filter(pk=job.pk, status=Status.RUNNING, attempts=job.attempts)


def finish(job: Job, result: dict[str, Any]) -> None:
    """The answer replaces those of shorter searches, which are left to expire."""
    # Hints are many, and their digest is enough to find one again.
    spare = {"deck": "", "prefix": "", "moves": ""} if job.kind == Question.HINT else {}
    if held(job).update(status=Status.DONE, result=result, **_NOBODY, **spare) and job.seconds:
        Job.objects.filter(digest=job.digest, seconds__lt=job.seconds).update(kept=False)


def fail(jobs: QuerySet[Job], reason: Reason) -> None:
    jobs.update(status=Status.FAILED, result=None, error=reason.code, kept=False, **_NOBODY)
