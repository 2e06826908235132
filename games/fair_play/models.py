from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.core.jobs.queues import Job
from games.play.models import Game


class Flag(models.Model):
    """A game in the queue for staff. Once it is settled, no check changes it or its game."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="flag")
    automatic = models.BooleanField(default=False, help_text="Its result was held for its pace.")
    evidence = models.JSONField(default=list, help_text="Codes with numbers; no card or move.")
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, blank=True, help_text="Empty while it is open.")

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=Q(settled_at=None), name="flag_open")
        ]

    def __str__(self) -> str:
        return f"Flag {self.pk}"


class Check(Job):
    """A finished game that waits for the worker, and then what the worker counted in it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="fair_play_check")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    choices = models.PositiveIntegerField(default=0, help_text="Moves that were a real choice.")
    agreed = models.PositiveIntegerField(default=0, help_text="Those that were the hint.")
    rows = models.PositiveIntegerField(default=0, help_text="Dealt where the hints would not.")
    luck = models.FloatField(default=0, help_text="The sum of those rows' standard scores.")

    def __str__(self) -> str:
        return f"Check {self.pk}"


class BrowserMark(models.Model):
    """A ranked game was shown in the browser whose cookie has this keyed hash."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="browser_marks")
    digest = models.CharField(max_length=32)
    seen_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "game"], name="one_mark_per_game")]

    def __str__(self) -> str:
        return f"Browser mark {self.pk}"
