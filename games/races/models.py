from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Literal

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind
from games.accounts.names import shown_name
from games.contests.models import FULL_MINUTES, SPRINT_MINUTES, Format, Round
from games.contests.ratings import PROVISIONAL_MATCHES
from games.core.errors import NotFound
from games.core.ids import ID_LENGTH, could_be_id, new_id
from games.core.realtime.hub import hub
from games.play.kinds import Among
from games.play.models import Game
from games.play.presence import attendance
from games.solver import Difficulty

Minutes = Literal[10, 20, 30]

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
LOBBY_TOPIC = "lobby"
RACE = "race"
WATCHERS = "watchers"
"""The crowd on a race's socket, which includes the racers' own pages."""
SEEN_EVERY = timedelta(seconds=2)
"""How often `Seat.seen_at` is renewed for a player who is connected."""
BARRED_FOR = timedelta(minutes=5)


def race_topic(race_id: str) -> str:
    return f"race:{race_id}"


def _format_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=6, choices=Format, default=Format.FULL)


def _among_field() -> "models.CharField[str, str]":
    """People and programs are paired and rated apart."""
    choices = [(each.value, each.label) for each in (Among.PEOPLE, Among.PROGRAMS)]
    people = Among.PEOPLE.value
    return models.CharField(max_length=8, choices=choices, default=people, db_default=people)


class Races(models.QuerySet["Race"]):
    def find(self, race_id: str) -> "Race":
        race = self.filter(pk=race_id).first() if could_be_id(race_id) else None
        if race is None:
            reason = _("There is no such race. A room closes once everyone has left it.")
            raise NotFound(reason, code="no_race")
        return race

    def locked(self) -> "Races":
        """Every change to a race or its seats is made under this lock, inside a transaction."""
        return self.select_for_update(no_key=True)

    def unfinished(self) -> "Races":
        return self.filter(finished_at=None)

    def waiting(self) -> "Races":
        return self.unfinished().filter(opens_at=None)


class Race(Round):
    """A room, which becomes a live round when it starts."""

    MODE = RACE

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="hosted_races")
    capacity = models.PositiveSmallIntegerField(default=MOST_PLAYERS)
    minutes = models.PositiveSmallIntegerField(default=FULL_MINUTES)
    format = _format_field()
    grade = models.CharField(
        max_length=10, default=Difficulty.EASY.value, help_text="The one that was asked for."
    )
    listed = models.BooleanField(default=False, help_text="Shown in the lobby.")
    rated = models.BooleanField(default=False, help_text="A quick match.")
    among = _among_field()
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="rematch")

    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now, help_text="An idle room expires.")

    objects = Races.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["opens_at"], condition=Q(finished_at=None), name="race_unfinished")
        ]

    def __str__(self) -> str:
        if self.rated:
            return gettext("Quick match")
        return gettext("%(host)s’s race") % {"host": shown_name(self.host.username)}

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.format == Format.SPRINT:
            self.minutes, self.grade = SPRINT_MINUTES, Difficulty.EASY.value
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/races/{self.pk}"

    @classmethod
    def locked(cls, key: str) -> "Race | None":
        return cls.objects.locked().filter(pk=key).first()

    @property
    def key(self) -> str:
        return self.pk

    @property
    def topic(self) -> str:
        return race_topic(self.pk)

    def leavers(self) -> Iterable[int]:
        return self.seats.filter(left=True).values_list("player", flat=True)

    def last_seen(self) -> dict[int, datetime]:
        return {
            seat.player_id: seat.seen_at + SEEN_EVERY for seat in self.seats.all() if seat.seen_at
        }

    def removals_in_force(self) -> "models.QuerySet[Removal]":
        return self.removals.filter(at__gt=timezone.now() - BARRED_FOR)

    def is_followed_by(self, player_id: int) -> bool:
        """Say whether the player has its socket open or, of a rematch, that of the race before."""
        topics = [race_topic(race_id) for race_id in (self.pk, self.follows_id) if race_id]
        return any(attendance(topic, f"{WATCHERS}:{player_id}") for topic in topics)

    def announce(self) -> None:
        hub.publish_on_commit(self.topic)
        if self.follows_id:
            hub.publish_on_commit(race_topic(self.follows_id))
        if self.listed:
            hub.publish_on_commit(LOBBY_TOPIC)


class Seats(models.QuerySet["Seat"]):
    def people(self) -> "Seats":
        """Keep everyone but the site's computers."""
        return self.exclude(player__kind=AccountKind.COMPUTER)

    def playing(self) -> "Seats":
        return self.filter(game__finished_at=None)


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

    objects = Seats.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.player.username

    @property
    def is_computer(self) -> bool:
        return self.player.kind == AccountKind.COMPUTER

    @property
    def counted_change(self) -> "RatingChange | None":
        change: RatingChange | None = getattr(self, "rating_change", None)
        return None if change is None or change.void else change

    @property
    def is_here(self) -> bool:
        """A rematch can also be awaited on the page of the race before it."""
        is_offer = self.race.follows_id is not None and self.race.opens_at is None
        is_connected = attendance(self.race.topic, self.player_id) > 0
        return is_connected or (is_offer and self.race.is_followed_by(self.player_id))

    @property
    def has_gone(self) -> bool:
        return self.seen_at is not None and not self.is_here


class Removal(models.Model):
    """A player whom the host took out of a room."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_removal_each")]

    def __str__(self) -> str:
        return self.player.username


class Ticket(models.Model):
    """A place in the queue for a quick match, which lapses unless its player keeps asking."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    format = _format_field()
    among = _among_field()
    since = models.DateTimeField()
    asked_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.player.username


class Skill(models.Model):
    """An OpenSkill estimate, after a number of quick matches in one format."""

    format = _format_field()
    among = _among_field()
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The rating that players see.")
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Rule(models.IntegerChoices):
    """How a change of rating was worked out, so that `audit` can do the same."""

    OPENSKILL = 1, "OpenSkill for every result"
    DRAWS_STAND = 2, "OpenSkill, but a draw moves no rating"
    LOSSES_STAND = 3, "The same, and a result that is held or struck still loses"


class RatingChange(Skill):
    """One for each side of a match. Its constraints are what make the match count once."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="rating_change")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes"
    )
    gain = models.IntegerField()
    rule = models.PositiveSmallIntegerField(choices=Rule)
    rival_mu = models.FloatField(help_text="As it was then, so that recounts reach nobody else.")
    rival_sigma = models.FloatField()
    void = models.BooleanField(default=False, help_text="It moves no rating, for now or for good.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "format", "among", "matches"],
                condition=Q(void=False),
                name="one_change_a_match",
            )
        ]

    def __str__(self) -> str:
        return f"{self.points} ({self.gain:+})"


class Rating(Skill):
    """A copy of a player's latest change, for the leaderboard."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "format", "among"], name="one_rating_each")
        ]
        indexes = [models.Index(fields=["format", "-points", "player"], name="rating_table")]

    def __str__(self) -> str:
        return f"{self.player.username}: {self.points}"
