from django.db import models

from games.play.models import CONTEST_KEY_LENGTH, MODE_LENGTH, Deal


class Hold(models.Model):
    """A contest that still needs a deal to stay secret. The deal is sealed when none is left."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="holds")
    mode = models.CharField(max_length=MODE_LENGTH)
    contest = models.CharField(max_length=CONTEST_KEY_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mode", "contest"], name="one_hold_each")]

    def __str__(self) -> str:
        return f"{self.mode} {self.contest}"
