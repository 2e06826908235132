"""The web process's side of the queue: letting a question in, and looking for its answer."""

import threading
import time
from collections import Counter

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games import solver
from games.accounts.quotas import ACCOUNTS_PER_ADDRESS, Asker
from games.coach.answers import NO_WORKER, OUT_OF_TIME
from games.coach.lines import GameLine
from games.coach.models import QUEUES, QUICK, Job, Question, Status
from games.core.db.queries import borrowed_connection
from games.core.errors import NotFound, TooMany, Unavailable
from games.core.ids import could_be_id
from games.core.jobs.queues import OPEN
from games.core.jobs.workers import wake
from games.core.models import Heartbeat
from games.core.text.words import filled

SEARCH_SECONDS = "search seconds"

_LONGER = 4
_A_HINT, _A_SEARCH = 3, 8
"""What their jobs store, in moves. A search also keeps some figures for each move."""
_ACCOUNT_IS_BUSY = ngettext_lazy(
    "The coach takes %(count)s such question at a time from one account. Try "
    "again when one is answered.",
    "The coach takes %(count)s such questions at a time from one account. Try "
    "again when one is answered.",
    "count",
)
_ADDRESS_IS_BUSY = ngettext_lazy(
    "The coach takes %(count)s such question at a time from one address. Try "
    "again when one is answered.",
    "The coach takes %(count)s such questions at a time from one address. Try "
    "again when one is answered.",
    "count",
)
_RETRY_SECONDS = 5
_LOOK_SECONDS = 0.02
# A process serves only a few requests at once, and pages must not queue behind those who wait.
_waiting_room = threading.BoundedSemaphore(3)


def submit(
    kind: Question, line: GameLine, asker: Asker, *, keep: bool = False, longer: bool = False
) -> Job:
    """The job for this question, which is new unless someone has asked the same already.

    An inconclusive review is taken further if more time is allowed now than it had, and a
    judgement that ran out of time gets more of it.
    """
    solver.require_supported(line.rules)
    key = {"digest": line.digest(kind), "solver_version": solver.VERSION}
    with transaction.atomic():
        # The lock lets in one question at a time, so that none can overfill the queue.
        heartbeat = Heartbeat.recent(QUEUES[kind]).select_for_update().first()
        last = Job.objects.filter(**key, error="").order_by("seconds").last()
        if last is None:
            longer = Job.objects.filter(**key, error=OUT_OF_TIME.code).exists()
        seconds = _seconds(kind, longer=longer and (last is None or last.is_inconclusive))
        if last is not None and not (last.is_inconclusive and last.seconds < seconds):
            if keep and not last.kept:
                Job.objects.filter(pk=last.pk).update(kept=True)
            return last
        if heartbeat is None:
            raise Unavailable(NO_WORKER, retry_after=_RETRY_SECONDS)
        _admit(kind, line, asker)
        job = Job(kind=kind, seconds=seconds, kept=keep, **key, **line._asdict(), **asker._asdict())
        if last is not None:
            job.kept = keep or last.kept
            job.result = {**(last.result or {}), "progress": 0, "mistake": None}
        job.save(force_insert=True)
        wake(QUEUES[kind])
    return job


def can_try_longer(job: Job) -> bool:
    return job.is_inconclusive and job.seconds < _seconds(Question.REVIEW, longer=True)


def _seconds(kind: Question, *, longer: bool) -> float:
    """A hint counts positions, not time."""
    usual: dict[Question, float] = {
        Question.OUTLOOK: settings.COACH_SOLVE_SECONDS,
        Question.REVIEW: settings.COACH_REVIEW_SECONDS,
        Question.JUDGEMENT: settings.COACH_JUDGE_SECONDS,
    }
    return usual.get(kind, 0) * (_LONGER if longer else 1)


def _admit(kind: Question, line: GameLine, asker: Asker) -> None:
    _require_room(Job.objects.filter(OPEN, kind=kind), asker)
    if kind in QUICK:
        asker.store(_A_HINT)
        return
    asker.store(_A_SEARCH, text=line.prefix + 4 * line.moves)
    asker.spend("searches", settings.COACH_SEARCHES_PER_HOUR)
    # The worker counts the seconds once they are used.
    limits = (settings.COACH_SECONDS_PER_HOUR, settings.COACH_SECONDS_PER_ADDRESS)
    asker.spend(SEARCH_SECONDS, *limits, amount=0)


def _require_room(queue: QuerySet[Job], asker: Asker) -> None:
    askers = list(queue.values_list("account", "address"))
    accounts, addresses = [pair[0] for pair in askers], [pair[1] for pair in askers]
    each = settings.COACH_JOBS_PER_ACCOUNT
    for message, count, limit in (
        (_ACCOUNT_IS_BUSY, 0 if asker.account is None else accounts.count(asker.account), each),
        (_ADDRESS_IS_BUSY, addresses.count(asker.address), max(each, ACCOUNTS_PER_ADDRESS)),
    ):
        if settings.RATE_LIMITS and count >= limit:
            raise TooMany(filled(message, count=limit), retry_after=_RETRY_SECONDS)
    if len(askers) >= settings.COACH_QUEUE:
        raise Unavailable(
            _("The coach is busy: its queue is full. Try again in a moment."),
            retry_after=_RETRY_SECONDS,
        )


def look_up(job_id: str, viewer_id: int | None) -> Job:
    """A job that no worker is left to do fails here, so that nobody waits for ever."""
    job = Job.objects.filter(pk=job_id).first() if could_be_id(job_id) else None
    if job is None or (job.secret_game and job.secret_game.player_id != viewer_id):
        raise NotFound(_("The coach has no such question. It may have expired, so ask again."))
    if job.due_at and not Heartbeat.recent(QUEUES[Question(job.kind)]).exists():
        job.fail(NO_WORKER)
        job.refresh_from_db()
    return job


def wait_for(job: Job, seconds: float) -> None:
    """Saves a slow link a second round trip. Holds no pooled connection while it sleeps."""
    if not _waiting_room.acquire(blocking=False):
        return
    try:
        deadline = time.monotonic() + seconds
        while job.due_at and time.monotonic() < deadline:
            time.sleep(_LOOK_SECONDS)
            with borrowed_connection():
                job.refresh_from_db(fields=["due_at", "attempts", "result", "error"])
    finally:
        _waiting_room.release()


def count_ahead(job: Job) -> int:
    if job.status != Status.QUEUED:
        return 0
    older = Job.objects.filter(OPEN, kind=job.kind, created_at__lt=job.created_at)
    by_address = Counter(older.values_list("address", flat=True))
    # Addresses take turns, so each gets in about as many as this one does.
    return sum(min(count, by_address[job.address] + 1) for count in by_address.values())
