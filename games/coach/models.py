import contextlib
from typing import Any

from django.db import IntegrityError, models
from django.db.models import Q
from django.utils import timezone

from games import solver
from games.accounts.quotas import Asker
from games.core.ids import ID_LENGTH, new_id
from games.core.jobs import queues
from games.engine import Reason
from games.play.models import Game


class Question(models.TextChoices):
    HINT = "hint"
    OBJECTION = "objection", "Was my last move a costly mistake?"
    OUTLOOK = "outlook", "Can I still win?"
    REVIEW = "review"
    JUDGEMENT = "judgement", "Luck and play"


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


QUEUES = {
    Question.HINT: "hints",
    Question.OBJECTION: "hints",
    Question.OUTLOOK: "outlooks",
    Question.REVIEW: "reviews",
    Question.JUDGEMENT: "reviews",
}
"""Each queue has a thread of its own, so a question at the table never waits behind a review."""
QUICK = (Question.HINT, Question.OBJECTION)
"""These use only the view, take milliseconds, and count as a hint."""


class Job(queues.Job):
    """A question about a game, and as much of the answer as there is."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    kind = models.CharField(max_length=10, choices=Question)
    rules = models.CharField(max_length=20)
    deck = models.TextField()
    prefix = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    secret_game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="+", help_text="Only its player may read it."
    )
    digest = models.CharField(max_length=64, db_index=True, help_text="Of all the above.")
    solver_version = models.PositiveSmallIntegerField()
    seconds = models.FloatField(default=0, help_text="The processor time allowed for a search.")
    created_at = models.DateTimeField(default=timezone.now)
    kept = models.BooleanField(default=False, help_text="The review of a finished game.")

    account = models.BigIntegerField(null=True, help_text="Who asked; cleared at the end.")
    address = models.CharField(max_length=45, blank=True, help_text="Cleared at the end.")

    result = models.JSONField(null=True)
    error = models.TextField(blank=True, help_text="The code of a reason.")

    class Meta:
        indexes = [
            *queues.Job.Meta.indexes,
            models.Index(fields=["created_at"], condition=Q(kept=False), name="job_expiry"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def asker(self) -> Asker:
        return Asker(self.account, self.address)

    @property
    def status(self) -> Status:
        if self.due_at is None:
            return Status.FAILED if self.error else Status.DONE
        return Status.RUNNING if self.attempts else Status.QUEUED

    def end(self, **fields: Any) -> bool:
        """Finishes the job, and forgets who asked."""
        return self.finish(account=None, address="", **fields)

    def fail(self, reason: Reason) -> None:
        self.end(result=None, error=reason.code, kept=False)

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

    @classmethod
    def expect(cls, game: Game, job: Job) -> None:
        """Call it outside a transaction, so that the worker sees the row or this the result."""
        if game.player.is_deleted:
            return
        with contextlib.suppress(IntegrityError):  # The game has just been deleted.
            # A game's digest changes when it is sealed.
            cls.objects.update_or_create(game=game, defaults={"digest": job.digest})
        result = Job.objects.filter(pk=job.pk).values_list("result", flat=True).first()
        if result and result["progress"] == 1:
            cls.record(job.digest, result)

    @classmethod
    def record(cls, digest: str, result: dict[str, Any]) -> None:
        mistakes = [
            {name: mistake[name] for name in ("position", "kind", "cost")}
            for mistake in result["mistakes"]
        ]
        games = cls.objects.filter(digest=digest)
        games.update(luck=result["luck"], play=result["play"], mistakes=mistakes)
