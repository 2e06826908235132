import secrets

from django.db import models
from django.db.models import Q

from games.core.ids import ID_LENGTH
from games.core.jobs.queues import Job
from games.play.models import Deal, Game


def new_seed() -> int:
    return secrets.randbits(31)


class Plan(Job):
    """All that a computer will do from one start. It is as secret as its deal.

    The job is to work out its steps. One with no game is a yardstick: only its score is ever shown.
    """

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="plans")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="plan")
    level = models.PositiveSmallIntegerField()
    seed = models.PositiveIntegerField(default=new_seed, help_text="For its slips and its pace.")

    steps = models.TextField(
        blank=True, help_text="Such as 2100:t1-t2 5300:resign, by its clock. Empty until planned."
    )
    cards_home = models.PositiveSmallIntegerField(default=0)
    score_moves = models.PositiveIntegerField(default=0)
    score_ms = models.BigIntegerField(default=0)

    pending = models.BooleanField(default=True, help_text="Still to be planned or played.")
    settled = models.BooleanField(default=False, help_text="Its moves need not wait.")
    holder = models.CharField(max_length=ID_LENGTH, blank=True, help_text="Its web process.")
    held_until_ms = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "level"], condition=Q(game=None), name="one_yardstick_a_level"
            )
        ]
        indexes = [
            *Job.Meta.indexes,
            models.Index(fields=["id"], condition=Q(pending=True), name="plan_pending"),
        ]

    def __str__(self) -> str:
        return f"Plan {self.pk}, level {self.level}"
