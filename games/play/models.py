from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from games import engine
from games.core.ids import ID_LENGTH, new_id
from games.core.site_days import date_of
from games.engine.cards import parse_cards
from games.play.kinds import PlayerKind, kind_of
from games.play.modes import PRACTICE, deal_title, mode_named

Aid = Literal["hint", "solver", "undo"]
ACTION_ID_LENGTH = 64
MODE_LENGTH, CONTEST_KEY_LENGTH = 10, 40


@lru_cache(maxsize=64)
def position_after(rules: str, deck: str, moves: str = "") -> engine.Position:
    """Cached, since everyone in a contest starts from the same position at the same moment."""
    position = engine.Position.from_deck(parse_cards(deck), rules)
    for move in moves.split():
        position = position.play(engine.Move.parse(move))
    return position


class Deal(models.Model):
    """Numbered, and so public; or made from a seed, and secret until it is sealed."""

    rules = models.CharField(max_length=20)
    number = models.CharField(max_length=20, blank=True)
    seed = models.CharField(max_length=64, blank=True)
    deck = models.TextField(help_text="Stored, so that no release can change a published deal.")
    origin = models.JSONField(
        default=dict, blank=True, help_text="The mode that drew it, and the facts in its title."
    )
    solution = models.TextField(blank=True)
    prefix = models.TextField(
        blank=True, db_default="", default="", help_text="Of a sprint: the moves to its start."
    )
    grade = models.CharField(max_length=10, blank=True)
    solver_version = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="Of the solver that graded it."
    )
    in_pool = models.BooleanField(default=False, help_text="Proved winnable, and not yet used.")
    created_at = models.DateTimeField(default=timezone.now)
    sealed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["number", "rules"], condition=Q(seed=""), name="one_deal_per_number"
            )
        ]
        indexes = [models.Index(fields=["grade"], condition=Q(in_pool=True), name="deal_pool")]

    def __str__(self) -> str:
        return deal_title(self)

    @property
    def is_public(self) -> bool:
        return not self.seed or self.sealed_at is not None

    @property
    def fingerprint(self) -> str:
        return engine.fingerprint(self.seed) if self.seed else ""

    def opening_position(self) -> engine.Position:
        return position_after(self.rules, self.deck)

    def source_from(self, prefix: str) -> "Source":
        """Of a new game that starts after these moves. A record can make up a sprint of its own."""
        return Source.HERE if prefix in ("", self.prefix) else Source.POSITION


class Status(models.TextChoices):
    """Players also see `waiting`, which is `playing` before the game opens."""

    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    CLOSED = "closed"


class UndoPolicy(models.TextChoices):
    UNLIMITED = "unlimited"
    SINCE_REVEAL = "since-reveal", "Only since a card was last turned or dealt"


class Clock(models.TextChoices):
    IDLE = "idle", "From the first move, stopping after five idle minutes"
    REAL = "real", "From when the cards are shown, without a stop"


class Source(models.TextChoices):
    """Where a game began, which decides what it counts as."""

    HERE = "here", "Played here from the deal, or from a sprint's start"
    BROUGHT = "brought", "Begun in a visitor's browser, whose clock nobody can check"
    POSITION = "position", "Practice from a position of another game"
    RECORD = "record", "Read from a record"


# The one rule on what counts, as queries. `Game.counts` and `Game.is_unaided` apply it to a row,
# and js/guest/save.js to a visitor's game.
IN_TOTALS = (Source.HERE, Source.BROUGHT)
COUNTS = Q(source__in=IN_TOTALS, struck=False, held=False)
WHOLE = Q(prefix="")
"""Any other game that counts is a sprint."""
_UNREHEARSED = Q(ranked=True, second_look=False) | Q(deal__seed="", prefix="")
NO_AID_NOTED = Q(COUNTS, _UNREHEARSED, used_hint=False, used_solver=False, used_undo=False)
UNAIDED = Q(NO_AID_NOTED, by_program=False)


class Games(models.QuerySet["Game"]):
    def listed(self) -> "Games":
        """Practice from a position is not there until its player has made a move."""
        return self.filter(~Q(source=Source.POSITION) | _has_gone_on(kind=ActionType.MOVE))

    def unlisted(self) -> "Games":
        return self.filter(~_has_gone_on(kind=ActionType.MOVE), source=Source.POSITION)

    def untouched(self) -> "Games":
        """Those that stand just as they began."""
        return self.filter(~_has_gone_on())


def _has_gone_on(**action: str) -> Exists:
    later = Action.objects.filter(game=OuterRef("pk"), seq__gt=OuterRef("given"), **action)
    return Exists(later)


class Game(models.Model):
    """A start, terms and a log of actions. The result is a copy of what the log replays to."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, related_name="games", null=True)
    prefix = models.TextField(blank=True, help_text="The locked moves that lead to its start.")
    mode = models.CharField(max_length=MODE_LENGTH, default=PRACTICE)
    contest = models.CharField(
        max_length=CONTEST_KEY_LENGTH, blank=True, help_text="Which one: a day, or a race's id."
    )
    created_at = models.DateTimeField(default=timezone.now)

    ranked = models.BooleanField(default=False, help_text="Others' places rest on it.")
    private = models.BooleanField(default=False, help_text="Listed for its player only.")
    coach_allowed = models.BooleanField(default=True, help_text="While it is in play.")
    clock = models.CharField(max_length=4, choices=Clock, default=Clock.IDLE)
    opens_at = models.DateTimeField(null=True, help_text="Empty while no start has been set.")
    started_at = models.DateTimeField(null=True, help_text="When the cards were first shown.")
    closes_at = models.DateTimeField(null=True)
    pauses = models.TextField(
        blank=True, default="", db_default="", help_text="From and to, for each stop of its clock."
    )
    undo_policy = models.CharField(max_length=20, choices=UndoPolicy, default=UndoPolicy.UNLIMITED)
    page = models.CharField(max_length=80, blank=True, help_text="Its contest's page, if any.")
    topic = models.CharField(max_length=80, blank=True, help_text="Told of every action.")

    watch_key = models.CharField(max_length=ID_LENGTH, blank=True)
    import_key = models.CharField(max_length=64, blank=True)
    source = models.CharField(
        max_length=8, choices=Source, default=Source.HERE, db_default=Source.HERE
    )
    given = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The moves that it took from a record or a position."
    )
    used_hint = models.BooleanField(default=False)
    used_solver = models.BooleanField(default=False)
    used_undo = models.BooleanField(default=False)
    struck = models.BooleanField(default=False, help_text="By staff: it counts nowhere.")
    held = models.BooleanField(
        default=False, db_default=False, help_text="Off the people's tables until staff clear it."
    )
    second_look = models.BooleanField(
        default=False, db_default=False, help_text="Its browser had seen the deal: it has no rank."
    )
    by_program = models.BooleanField(
        default=False, db_default=False, help_text="An API token took its seat or any action."
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    finished_at = models.DateTimeField(null=True)
    cards_home = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    score_moves = models.PositiveIntegerField(default=0, help_text="Up to the last card home.")
    score_ms = models.BigIntegerField(default=0, help_text="Up to the last card home.")

    objects = Games.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "import_key"], condition=~Q(import_key=""), name="imported_once"
            )
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="game_history"),
            models.Index(
                fields=["created_at"], condition=Q(source="position"), name="game_from_position"
            ),
            models.Index(fields=["watch_key"], name="game_watch_key"),
            models.Index(fields=["contest", "mode"], name="game_contest"),
            models.Index(
                fields=["closes_at"],
                condition=Q(finished_at__isnull=True, closes_at__isnull=False),
                name="game_deadline",
            ),
        ]

    def __str__(self) -> str:
        return mode_named(self.mode).title(self)

    def get_absolute_url(self) -> str:
        return self.page or f"/games/{self.pk}"

    def starting_position(self) -> engine.Position:
        """Of a game that has its deal."""
        assert self.deal is not None
        return position_after(self.deal.rules, self.deal.deck, self.prefix)

    @property
    def is_open(self) -> bool:
        """Whether its cards have been dealt. It stays so once the game is over."""
        return self.is_finished or (self.opens_at is not None and self.opens_at <= timezone.now())

    @property
    def is_finished(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def was_stopped_early(self) -> bool:
        """Whether it was closed with time still on its clock."""
        if self.status != Status.CLOSED or self.finished_at is None or self.closes_at is None:
            return False
        # A computer that is played out early is closed at once, but by its own clock.
        return self.finished_at < self.closes_at and self.kind != "computer"

    @property
    def is_sealed(self) -> bool:
        """Whether its cards, moves and analysis may be given out. Practice has no secrets."""
        if self.deal is None or not self.deal.is_public:
            return False
        return self.is_finished or not self.ranked

    @property
    def has_early_review(self) -> bool:
        """Whether its player, and nobody else, may have it judged on the cards that were shown."""
        was_played = self.is_finished and self.started_at is not None
        return was_played and mode_named(self.mode).reviewed_at_once and not self.is_sealed

    @property
    def kind(self) -> PlayerKind:
        return kind_of(self.player.kind, self.by_program)

    @property
    def counts(self) -> bool:
        """In statistics and streaks and, unless it is a second look, in tables."""
        return self.source in IN_TOTALS and not (self.struck or self.held)

    @property
    def is_unaided(self) -> bool:
        """A sealed deal's winning line is public, so practice on one never is. Nor is practice
        from part-way through, or a program's game, since nobody can tell what helped those."""
        is_first_look = self.ranked and not self.second_look
        rehearsed = not is_first_look and bool(self.prefix or (self.deal and self.deal.seed))
        return self.counts and not (self.aids or rehearsed or self.by_program)

    @property
    def played_at(self) -> datetime:
        """A ranked game belongs to the day that it began, however late a deadline closed it."""
        began = max(self.created_at, self.opens_at or self.created_at)
        ended = self.finished_at or began
        return began if self.ranked and date_of(ended) != date_of(began) else ended

    @property
    def played_on(self) -> date:
        return date_of(self.played_at)

    @property
    def aids(self) -> list[Aid]:
        """Undo is noted when the game ends; the others as they are used."""
        used: dict[Aid, bool] = {
            "hint": self.used_hint,
            "solver": self.used_solver,
            "undo": self.used_undo,
        }
        return [aid for aid, was_used in used.items() if was_used]


class ActionType(models.TextChoices):
    MOVE = "move"
    UNDO = "undo"
    RESIGN = "resign"
    CLOSE = "close"


class Action(models.Model):
    """Append-only. The unique (game, seq) is what settles every race between tabs and processes."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=ActionType)
    move = models.CharField(max_length=10, blank=True)
    client_id = models.CharField(max_length=ACTION_ID_LENGTH, blank=True)
    at_ms = models.BigIntegerField(help_text="Unix time on the server.")
    elapsed_ms = models.BigIntegerField(help_text="The game's clock.")

    # Where the game stood afterwards, so that lists and races need no replay.
    moves = models.PositiveIntegerField()
    cards_home = models.PositiveSmallIntegerField()
    face_down = models.PositiveSmallIntegerField()
    rows_left = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_action_per_seq")]

    def __str__(self) -> str:
        return f"{self.seq}. {self.move or self.kind}"


def newest_action(field: str) -> Subquery:
    """Give a field of each game's newest action, in a query of games."""
    return Subquery(Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values(field)[:1])
