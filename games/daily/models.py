from datetime import datetime

from django.conf import settings
from django.db import models

from games.core.ids import ID_LENGTH
from games.core.text import words
from games.daily.days import GRACE
from games.play.models import Deal, Game

DAILY = "daily"
_TABLE_KEY_LENGTH = 20


def _table_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=_TABLE_KEY_LENGTH, help_text="See `tables.table_key`.")


class Challenge(models.Model):
    """Made when its day has begun, so no row ever speaks of a future day. None ever changes."""

    day = models.DateField(primary_key=True)
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT, related_name="challenge")
    fingerprint = models.CharField(max_length=64, help_text="As published when the day opened.")
    opens_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    next_day = models.DateField()  # a change of time zone can skip a date

    def __str__(self) -> str:
        return words.day(self.day)

    def get_absolute_url(self) -> str:
        return f"/daily/{self.day}"

    @property
    def key(self) -> str:
        return self.day.isoformat()

    @property
    def closes_at(self) -> datetime:
        return self.ends_at + GRACE

    @property
    def is_sealed(self) -> bool:
        return self.deal.is_public


class ReservedDeal(models.Model):
    """Set aside for a coming day. It has no date, so a day of downtime wastes no deal."""

    slot = models.PositiveSmallIntegerField(primary_key=True)
    deal = models.OneToOneField(Deal, on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Reserved deal {self.slot}"


class Attempt(models.Model):
    """An account's one ranked game on a day. Its result is the game's."""

    challenge = models.ForeignKey(
        Challenge, on_delete=models.PROTECT, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="daily_attempts"
    )
    game = models.OneToOneField(Game, on_delete=models.PROTECT, related_name="daily_attempt")
    as_guest = models.BooleanField(
        default=False,
        db_default=False,
        help_text="In no table, unless the account is kept before the day is sealed.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.player} · {words.day(self.challenge_id)}"


class MakeUp(models.Model):
    """A player who made no attempt on a day began practice on its deal during the next."""

    challenge = models.ForeignKey(
        Challenge, on_delete=models.PROTECT, related_name="make_ups", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="make_ups", db_index=False
    )
    game = models.OneToOneField(Game, on_delete=models.SET_NULL, related_name="make_up", null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "challenge"], name="one_make_up")]

    def __str__(self) -> str:
        return f"{self.player} · {words.day(self.challenge_id)}"


class Standing(models.Model):
    """A row of a leaderboard. Derived from attempts, and written only by `scoring.recount`."""

    period = _table_field()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.PROTECT,
        related_name="daily_standings",
        db_index=False,
    )
    score = models.PositiveIntegerField(help_text="Cards home in a day; otherwise points.")
    days = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    by_program = models.BooleanField(default=False, db_default=False, help_text="Any of its games.")
    held = models.BooleanField(default=False, db_default=False, help_text="Any of its games.")

    # In a day's table only.
    moves = models.PositiveIntegerField()
    ms = models.PositiveIntegerField()
    game_id = models.CharField(max_length=ID_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "period"], name="one_standing")]
        indexes = [
            models.Index(fields=["period", "-score", "moves", "ms", "id"], name="standing_order")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.period}"


class Tally(models.Model):
    """How many standings have a score, so that a rank or a chart need not count them all."""

    period = _table_field()
    score = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["period", "score"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.players} on {self.score} in {self.period}"


class MovesTally(models.Model):
    """A day's Tally split by moves, since one score can hold tens of thousands of players."""

    period = _table_field()
    score = models.PositiveIntegerField()
    moves = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["period", "score", "moves"], name="one_moves_tally")
        ]

    def __str__(self) -> str:
        return f"{self.players} on {self.score} after {self.moves} moves in {self.period}"
