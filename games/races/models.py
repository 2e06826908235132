from typing import Literal

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.errors import NotFound
from games.core.hub import hub
from games.core.ids import ID_LENGTH, could_be_id, new_id
from games.play.models import Deal, Game
from games.play.presence import attendance

Phase = Literal["waiting", "countdown", "running", "finished"]
Minutes = Literal[10, 20, 30]

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
DEFAULT_MINUTES: Minutes = 20
LOBBY_TOPIC = "lobby"
RACE = "race"


def race_topic(race_id: str) -> str:
    return f"race:{race_id}"


class Races(models.QuerySet["Race"]):
    def find(self, race_id: str) -> "Race":
        race = self.filter(pk=race_id).first() if could_be_id(race_id) else None
        if race is None:
            raise NotFound(
                _("There is no such race. A room closes once everyone has left it."), code="no_race"
            )
        return race

    def locked(self) -> "Races":
        """Every change to a race or its seats is made under this lock, inside a transaction.

        A player's lock, if it is needed too, comes first.
        """
        return self.select_for_update(no_key=True)

    def unfinished(self) -> "Races":
        return self.filter(finished_at=None)

    def waiting(self) -> "Races":
        return self.unfinished().filter(opens_at=None)


class Race(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="hosted_races")
    capacity = models.PositiveSmallIntegerField(default=MOST_PLAYERS)
    minutes = models.PositiveSmallIntegerField(default=DEFAULT_MINUTES)
    listed = models.BooleanField(default=False, help_text="Shown in the lobby.")
    rated = models.BooleanField(default=False, help_text="A quick match.")
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="rematch")
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="races")

    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now, help_text="An idle room expires.")
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = Races.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["opens_at"], condition=Q(finished_at=None), name="race_unfinished")
        ]

    def __str__(self) -> str:
        if self.rated:
            return gettext("Quick match")
        return gettext("%(host)s’s race") % {"host": self.host.username}

    def get_absolute_url(self) -> str:
        return f"/races/{self.pk}"

    @property
    def status(self) -> Phase:
        if self.finished_at is not None:
            return "finished"
        if self.opens_at is None:
            return "waiting"
        return "countdown" if timezone.now() < self.opens_at else "running"

    @property
    def topic(self) -> str:
        return race_topic(self.pk)

    def announce(self) -> None:
        """Have every page that shows it look again, once this transaction commits."""
        hub.publish_on_commit(self.topic)
        if self.follows_id:
            hub.publish_on_commit(race_topic(self.follows_id))
        if self.listed:
            hub.publish_on_commit(LOBBY_TOPIC)


class Seat(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    game = models.OneToOneField(Game, models.CASCADE, related_name="seat")
    ready = models.BooleanField(default=False)
    seen_at = models.DateTimeField(
        null=True, help_text="Empty for a player who never opened the room, such as a program."
    )
    left = models.BooleanField(default=False, help_text="To be resigned when the countdown ends.")
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.player.username

    @property
    def is_connected(self) -> bool:
        return attendance(race_topic(self.race_id), self.player_id) > 0


class Ticket(models.Model):
    """A place in the queue for a quick match, which lapses unless its player keeps asking."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    since = models.DateTimeField()
    asked_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.player.username


class Skill(models.Model):
    """An OpenSkill estimate, after a number of quick matches."""

    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The rating that players see.")
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True


class RatingChange(Skill):
    """Append-only. Its constraints are what make a match count once."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="rating_change")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes", db_index=False
    )
    gain = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "matches"], name="one_change_per_match")
        ]

    def __str__(self) -> str:
        return f"{self.points} ({self.gain:+})"


class Rating(Skill):
    """A copy of a player's latest change, for the leaderboard."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)

    class Meta:
        indexes = [models.Index(fields=["-points", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.player.username}: {self.points}"
