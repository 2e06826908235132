"""A coach's worker, in the test's own process."""

from games.coach import leases
from games.coach.runner import JobRunner


def answer_all(*kinds):
    runner = JobRunner(*kinds)
    while runner.take_turn():
        pass


def claim_oldest(kind):
    return next((leases.claim(job) for job in leases.waiting([kind])), None)
