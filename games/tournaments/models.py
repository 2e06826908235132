from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone

from games.accounts.models import User
from games.contests import models as contests
from games.contests.models import Format
from games.core.db.queries import lock_rows
from games.core.ids import ID_LENGTH, new_id
from games.core.realtime.hub import hub
from games.play.kinds import Among
from games.play.models import Deal, Game, Status

TOURNAMENT = "tournament"

NAME_LENGTH = 60
CODE_LENGTH = 6
MOST_ROUNDS = 12
MOST_MINUTES = 60
MOST_DAYS = 31
MOST_PLAYERS = 1000
MOST_ORGANISERS = 10
BREAK_MINUTES = 2
_CODES_TRIED = 5

MISSED = Q(mode=TOURNAMENT, status=Status.CLOSED, moves=0)
"""The games that were dealt to players who did not turn up."""

Phase = Literal["waiting", "countdown", "running", "between", "finished"]


class Pace(models.TextChoices):
    LIVE = "live"
    OPEN = "open"


def tournament_topic(tournament_id: str) -> str:
    return f"{TOURNAMENT}:{tournament_id}"


def moves_topic(tournament_id: str) -> str:
    """This topic is told of every move, so its listeners take their time."""
    return f"{TOURNAMENT}-moves:{tournament_id}"


def club_topic(club_id: str) -> str:
    """Its notices carry the id of a player who may have lost access, or None for anyone."""
    return f"{TOURNAMENT}-club:{club_id}"


def round_key(tournament_id: str, number: int) -> str:
    """Each round is a contest of its own."""
    return f"{tournament_id}-{number}"


def tournament_id_in(key: str) -> str:
    """The key is a round's, or the id itself."""
    return key.partition("-")[0]


class Tournaments(models.QuerySet["Tournament"]):
    def seen_by(self, viewer: User | None) -> "Tournaments":
        """To outsiders of its club, a secret tournament does not exist."""
        seen = Q(club=None) | Q(club__listed=True, members_only=False)
        return self.filter(seen | Q(club__in=viewer.memberships.values("club")) if viewer else seen)

    def of_player(self, player: User) -> "Tournaments":
        """Keep those that a player has joined or organises, and can still see.

        The unfinished ones of their clubs are among them before they join.
        """
        joined = player.entries.filter(removed=False).exclude(
            left=True, tournament__finished_at=None
        )
        mine = Q(pk__in=joined.values("tournament")) | Q(pk__in=player.organised.values("pk"))
        invited = Q(club__in=player.memberships.values("club"), finished_at=None)
        entered = Q(pk__in=player.entries.values("tournament"))
        return self.filter(mine | (invited & ~entered)).seen_by(player)

    def coming(self) -> "Tournaments":
        """Keep the unfinished ones: first those in play, and then the soonest."""
        in_play = Case(When(current__isnull=False, current__finished_at=None, then=0), default=1)
        unfinished = self.filter(finished_at=None).select_related("club", "current")
        return unfinished.order_by(in_play, F("next_round_at").asc(nulls_last=True), "created_at")

    def past(self) -> "Tournaments":
        over = self.filter(finished_at__isnull=False)
        return over.select_related("club", "current").order_by("-finished_at")


class Tournament(models.Model):
    """Every change to it, its rounds, entrants or points is made with this row locked.

    Clubs are built on tournaments, so this app imports nothing of theirs. It only asks a `club` who
    belongs to it, and `games.clubs.members` carries each change of a club over to them.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    code = models.CharField(  # noqa: DJ001
        max_length=CODE_LENGTH, null=True, unique=True, help_text="To join by, until it is over."
    )
    name = models.CharField(max_length=NAME_LENGTH)
    club = models.ForeignKey("clubs.Club", models.PROTECT, null=True, related_name="tournaments")
    members_only = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It names someone who had left before its club was listed.",
    )
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised")
    created_at = models.DateTimeField(default=timezone.now)

    round_count = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=10, choices=Format, default=Format.FULL)
    minutes = models.PositiveSmallIntegerField()
    grade = models.CharField(max_length=10)
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.LIVE)
    drop_worst = models.BooleanField(default=False)
    guests = models.BooleanField(default=True)
    programs = models.BooleanField(default=False)

    time_zone = models.CharField(max_length=64, default="UTC")
    break_minutes = models.PositiveSmallIntegerField(
        null=True, help_text="Between rounds. Empty if an organiser starts each."
    )
    days = models.PositiveSmallIntegerField(default=7, help_text="How long an open round lasts.")
    weekly = models.BooleanField(default=False)
    # Text, as a time on the wall is no moment: one that daylight saving skips is back next week.
    local_start = models.CharField(max_length=32, blank=True, help_text="What repeats weekly.")
    local_deadline = models.CharField(max_length=32, blank=True)
    repeat_at = models.DateTimeField(null=True, help_text="When next week's is to be made.")
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="following")

    next_round_at = models.DateTimeField(null=True, help_text="When one opens by itself.")
    next_deadline = models.DateTimeField(null=True, help_text="Of the next open round.")
    current = models.OneToOneField(
        "Round", models.PROTECT, null=True, related_name="+", help_text="The latest round."
    )
    active_at = models.DateTimeField(default=timezone.now)
    stopping = models.BooleanField(default=False, help_text="No round follows the current one.")
    cancelled = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)

    objects = Tournaments.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["next_round_at"], condition=Q(finished_at=None), name="tournament_next"
            ),
            models.Index(
                fields=["repeat_at"], condition=Q(repeat_at__isnull=False), name="tournament_repeat"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.pk}"

    @property
    def status(self) -> Phase:
        if self.finished_at is not None:
            return "finished"
        if self.current is None:
            return "waiting"
        return "between" if self.current.finished_at else self.current.status

    @property
    def round(self) -> int:
        return 0 if self.current is None else self.current.number

    @property
    def in_play(self) -> "Round | None":
        """The round that is counting down or running."""
        return self.current if self.current and self.current.finished_at is None else None

    @property
    def closes_at(self) -> datetime | None:
        return None if self.current is None else self.current.closes_at

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def is_secret(self) -> bool:
        """To outsiders of its club, it does not exist."""
        return self.club is not None and (self.members_only or not self.club.listed)

    @property
    def among(self) -> Among:
        return Among.ALL if self.programs else Among.PEOPLE

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def games_of(self, player_id: int) -> models.QuerySet[Game]:
        keys = [round_key(self.pk, each + 1) for each in range(self.round)]
        return Game.objects.filter(player=player_id, mode=TOURNAMENT, contest__in=keys)

    def save_with_code(self) -> None:
        """Store a new one. Only the unfinished hold a code, so few of the 387 million are taken."""
        for attempts_left in reversed(range(_CODES_TRIED)):
            self.code = new_id()[:CODE_LENGTH].upper()
            try:
                with transaction.atomic():
                    self.save(force_insert=True)
                return
            except IntegrityError:
                if not attempts_left:
                    raise

    def note_change(self) -> None:
        """Call it when its standings change. What is worked out from them goes by `active_at`."""
        self.active_at = max(timezone.now(), self.active_at + timedelta.resolution)
        self.save(update_fields=["active_at"])
        self.announce()

    def announce(self) -> None:
        hub.publish_on_commit(tournament_topic(self.pk))


class Round(contests.Round):
    """A round is made when it starts, so nothing is known of its deal before."""

    MODE = TOURNAMENT
    TO_ARRIVE = timedelta(seconds=30)

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="+")
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(finished_at=None), name="round_in_play")
        ]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def locked(cls, key: str) -> "Round | None":
        lock_rows(Tournament.objects.filter(pk=tournament_id_in(key)))
        return cls.with_key(key)

    @classmethod
    def with_key(cls, key: str) -> "Round | None":
        tournament_id, _, number = key.partition("-")
        rounds = cls.objects.select_related("tournament", "deal").filter(tournament=tournament_id)
        return rounds.filter(number=number).first() if number.isdigit() else None

    @property
    def key(self) -> str:
        return round_key(self.tournament_id, self.number)

    @property
    def topic(self) -> str:
        return moves_topic(self.tournament_id)

    @property
    def own_minutes(self) -> int | None:
        return None if self.tournament.is_live else self.tournament.minutes

    def announce(self) -> None:
        hub.publish_on_commit(tournament_topic(self.tournament_id))

    def leavers(self) -> Iterable[int]:
        gone = Entrant.objects.filter(Q(left=True) | Q(removed=True), tournament=self.tournament_id)
        return gone.values_list("player", flat=True)


class Entrants(models.QuerySet["Entrant"]):
    def listed(self) -> "Entrants":
        """Keep those who are in the standings."""
        return self.filter(removed=False, player__is_active=True)

    def playing(self) -> "Entrants":
        """Keep those who are dealt the next round."""
        return self.listed().filter(left=False)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entrants")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    left = models.BooleanField(default=False, help_text="Plays no more, and keeps the points.")
    removed = models.BooleanField(default=False, help_text="By an organiser: nothing counts.")
    struck = models.JSONField(default=list, help_text="The rounds that an organiser struck.")

    # Copies, so that a page of the standings reads nothing else.
    by_program = models.BooleanField(default=False)
    round_points = models.JSONField(default=list, help_text="Null where nothing counts.")
    points = models.FloatField(default=0)

    objects = Entrants.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]
        indexes = [models.Index(fields=["tournament", "-points", "id"], name="entrant_standing")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Result(models.Model):
    """A game that counts in a finished round."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    rank = models.PositiveSmallIntegerField()
    of = models.PositiveSmallIntegerField()
    joint = models.BooleanField()
    decided_by = models.CharField(max_length=10, blank=True)
    points = models.FloatField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["round", "rank"], name="result_rank")]

    def __str__(self) -> str:
        return f"Result of {self.game_id}"
