from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import ClassVar, Final, Literal, Self

from django.db import models
from django.utils import timezone

from games.accounts.models import AccountKind
from games.play.models import CONTEST_KEY_LENGTH, MODE_LENGTH, Deal, Game
from games.play.terms import from_ms, parse_pauses

COUNTDOWN = timedelta(seconds=5)
SPRINT_MINUTES = 5
FULL_MINUTES: Final = 20

Phase = Literal["waiting", "countdown", "running", "finished"]


class Format(models.TextChoices):
    FULL = "full"
    SPRINT = "sprint"


class EndedBy(models.TextChoices):
    HOST = "host"
    ABSENCE = "absence"


class Round(models.Model):
    """A secret deal and its clock. A race is one, and a tournament has several.

    Only the functions in `rounds.py` change it, under the lock that `locked` takes.
    """

    MODE: ClassVar[str]
    TO_ARRIVE = timedelta(minutes=1)
    """How long it waits for a player who has neither moved nor connected."""

    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="+")
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    pauses = models.TextField(blank=True, default="", help_text="As in each of its games.")
    served_at = models.DateTimeField(null=True, help_text="When a process last saw it running.")
    last_finish_at = models.DateTimeField(null=True, help_text="Of a player who won or resigned.")
    ended_by = models.CharField(max_length=7, choices=EndedBy, blank=True, help_text="If early.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def locked(cls, key: str) -> Self | None:
        """Lock its owner until the transaction ends, and then read it."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        """The `contest` of its games."""
        raise NotImplementedError

    @property
    def topic(self) -> str:
        """The `topic` of its games, on which their players are counted as present."""
        raise NotImplementedError

    @property
    def own_minutes(self) -> int | None:
        """Each player's time, if each starts a clock of their own. A live round has one clock."""
        return None

    def announce(self) -> None:
        """Have every page that shows it look again, once this transaction commits."""
        raise NotImplementedError

    def leavers(self) -> Iterable[int]:
        """List the players who have left it."""
        raise NotImplementedError

    def last_seen(self) -> Mapping[int, datetime]:
        """Say when its players were last connected, if every process can read that."""
        return {}

    def closing_for(self, starts: datetime | None) -> datetime:
        """Give the deadline of a game whose clock starts then."""
        assert self.closes_at is not None
        if self.own_minutes is None or starts is None:
            return self.closes_at
        return min(self.closes_at, starts + timedelta(minutes=self.own_minutes))

    @property
    def is_live(self) -> bool:
        return self.own_minutes is None

    @property
    def status(self) -> Phase:
        if self.finished_at is not None:
            return "finished"
        if self.opens_at is None:
            return "waiting"
        return "countdown" if timezone.now() < self.opens_at else "running"

    @property
    def takes_players(self) -> bool:
        in_time = self.closes_at is not None and timezone.now() < self.closes_at
        return in_time and not self.ended_by and self.finished_at is None

    @property
    def resumes_at(self) -> datetime | None:
        """The end of the countdown after its latest outage."""
        return from_ms(parse_pauses(self.pauses)[-1][1]) if self.pauses else None

    @property
    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(mode=self.MODE, contest=self.key)

    @property
    def still_playing(self) -> models.QuerySet[Game]:
        """The unfinished games of everyone but the site's computers."""
        return self.games.filter(finished_at=None).exclude(player__kind=AccountKind.COMPUTER)


class Hold(models.Model):
    """A contest that still needs a deal to stay secret. The deal is sealed when none is left."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="holds")
    mode = models.CharField(max_length=MODE_LENGTH)
    contest = models.CharField(max_length=CONTEST_KEY_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mode", "contest"], name="one_hold_each")]

    def __str__(self) -> str:
        return f"{self.mode} {self.contest}"
