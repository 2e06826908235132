from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import solver
from games.accounts.quotas import Asker
from games.core.ids import ID_LENGTH, new_id
from games.play.models import Game


class Question(models.TextChoices):
    """Each kind has a queue of its own, so a hint never waits behind a review."""

    HINT = "hint"
    OUTLOOK = "outlook", "Can I still win?"
    REVIEW = "review"
    JUDGEMENT = "judgement", "Luck and play"


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


OPEN = (Status.QUEUED, Status.RUNNING)


class Queue(models.Model):
    """Its workers keep it fresh, and locking it lets in one job at a time."""

    kind = models.CharField(primary_key=True, max_length=10, choices=Question)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind


class Job(models.Model):
    """A question about a game on a public deal, and as much of the answer as there is."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    kind = models.CharField(max_length=10, choices=Question)
    rules = models.CharField(max_length=20)
    deck = models.TextField()
    prefix = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    digest = models.CharField(max_length=64, db_index=True, help_text="Of all the above.")
    solver_version = models.PositiveSmallIntegerField()
    seconds = models.FloatField(default=0, help_text="The processor time allowed for a search.")
    created_at = models.DateTimeField(default=timezone.now)
    kept = models.BooleanField(default=False, help_text="The review of a finished game.")

    account = models.BigIntegerField(null=True, help_text="Who asked; cleared at the end.")
    address = models.CharField(max_length=45, blank=True, help_text="Cleared at the end.")

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    seen_at = models.DateTimeField(null=True, help_text="Its worker's last sign of life.")
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["kind", "status"], name="job_queue"),
            models.Index(fields=["created_at"], condition=Q(kept=False), name="job_expiry"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def asker(self) -> Asker:
        return Asker(self.account, self.address)

    @property
    def is_inconclusive(self) -> bool:
        """A finished review that left some position not known."""
        if self.kind != Question.REVIEW or self.status != Status.DONE or self.result is None:
            return False
        return solver.Verdict.UNKNOWN in self.result["verdicts"]


class JudgedGame(models.Model):
    """What a finished game's judgement came to. It outlives the job, and newer solvers."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="judged")
    digest = models.CharField(max_length=64, db_index=True, help_text="Of the job that judges it.")
    luck = models.FloatField(null=True, help_text="Empty until that job is done.")
    play = models.FloatField(null=True)
    mistakes = models.JSONField(default=list, help_text="The position, kind and cost of each.")

    class Meta:
        indexes = [models.Index(fields=["digest"], condition=Q(play=None), name="judgement_owed")]

    def __str__(self) -> str:
        return self.game_id
