from django.db import models
from django.utils import timezone

from games.core.jobs.queues import LEASE, Job


class Counter(models.Model):
    """How often something was done in one window of time."""

    key = models.CharField(max_length=160, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.BigIntegerField(db_index=True, help_text="Unix time")

    def __str__(self) -> str:
        return self.key


class Heartbeat(models.Model):
    """When a worker last showed that it would do the jobs of a queue."""

    queue = models.CharField(max_length=20, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue

    @classmethod
    def recent(cls, queue: str) -> "models.QuerySet[Heartbeat]":
        return cls.objects.filter(pk=queue, seen_at__gte=timezone.now() - LEASE)


class NamedJob(Job):
    """A job that has no row of its own elsewhere, such as a step in filling the pool of deals."""

    name = models.CharField(max_length=80, primary_key=True)

    def __str__(self) -> str:
        return self.name
