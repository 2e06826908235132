"""A coach's worker, in the test's own process."""

from datetime import timedelta

from django.utils import timezone

from games.coach.models import QUEUES
from games.coach.workers import Hints, Outlooks, Reviews
from games.core.models import Heartbeat

COACH_QUEUES = {queue.name: queue for queue in (Hints, Outlooks, Reviews)}


def staff_the_queues():
    """Every queue has a worker, however slowly the test runs."""
    for name in COACH_QUEUES:
        Heartbeat(name, timezone.now() + timedelta(hours=1)).save()


def answer_all(kind):
    queue = COACH_QUEUES[QUEUES[kind]]()
    while queue.take_turn():
        pass


def claim_oldest(kind):
    return next((job for job in COACH_QUEUES[QUEUES[kind]]().waiting() if job.claim()), None)
