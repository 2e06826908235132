from typing import Literal

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import engine
from games.core.ids import ID_LENGTH, new_id
from games.engine.cards import parse_cards

Aid = Literal["hint", "solver", "undo"]
ACTION_ID_LENGTH = 64


class Deal(models.Model):
    """Numbered, and so public; or made from a seed, and secret until it is sealed."""

    rules = models.CharField(max_length=20)
    number = models.CharField(max_length=20, blank=True)
    seed = models.CharField(max_length=64, blank=True)
    deck = models.TextField(help_text="Stored, so that no release can change a published deal.")
    title = models.CharField(max_length=80, blank=True)
    solution = models.TextField(blank=True)
    grade = models.CharField(max_length=10, blank=True)
    in_stock = models.BooleanField(default=False, help_text="Proved winnable, and not yet used.")
    created_at = models.DateTimeField(default=timezone.now)
    sealed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["number", "rules"], condition=Q(seed=""), name="one_deal_per_number"
            )
        ]
        indexes = [
            models.Index(fields=["grade"], condition=Q(in_stock=True), name="deal_stock"),
            models.Index(fields=["grade", "id"], condition=Q(number=""), name="deal_secret"),
        ]

    def __str__(self) -> str:
        return self.title or (f"Deal {self.number}" if self.number else "Secret deal")

    @property
    def is_public(self) -> bool:
        return not self.seed or self.sealed_at is not None

    @property
    def fingerprint(self) -> str:
        return engine.fingerprint(self.seed) if self.seed else ""

    def opening_position(self) -> engine.Position:
        return engine.Position.from_deck(parse_cards(self.deck), self.rules)


class Mode(models.TextChoices):
    PRACTICE = "practice"
    DAILY = "daily"
    RACE = "race"


class Status(models.TextChoices):
    """Players also see `waiting`, which is `playing` before the game opens."""

    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    CLOSED = "closed"


class UndoPolicy(models.TextChoices):
    UNLIMITED = "unlimited"
    SINCE_REVEAL = "since-reveal", "Only since a card was last turned or dealt"


class Game(models.Model):
    """A deal, terms and a log of actions. The result is a copy of what the log replays to."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, on_delete=models.PROTECT, related_name="games", null=True)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.PRACTICE)
    created_at = models.DateTimeField(default=timezone.now)

    opens_at = models.DateTimeField(null=True, help_text="Empty while no start has been set.")
    started_at = models.DateTimeField(null=True, help_text="When the cards were first shown.")
    closes_at = models.DateTimeField(null=True)
    undo_policy = models.CharField(max_length=20, choices=UndoPolicy, default=UndoPolicy.UNLIMITED)
    page = models.CharField(max_length=80, blank=True, help_text="Its contest's page, if any.")
    topic = models.CharField(max_length=80, blank=True, help_text="Told of every action.")

    watch_key = models.CharField(max_length=ID_LENGTH, blank=True)
    import_key = models.CharField(max_length=64, blank=True)
    imported = models.BooleanField(default=False, help_text="Began with moves made elsewhere.")
    used_hint = models.BooleanField(default=False)
    used_solver = models.BooleanField(default=False)
    used_undo = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    finished_at = models.DateTimeField(null=True)
    cards_home = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    score_moves = models.PositiveIntegerField(default=0, help_text="Up to the last card home.")
    score_ms = models.BigIntegerField(default=0, help_text="Up to the last card home.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "import_key"], condition=~Q(import_key=""), name="imported_once"
            )
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="game_history"),
            models.Index(fields=["watch_key"], name="game_watch_key"),
            models.Index(
                fields=["closes_at"],
                condition=Q(finished_at__isnull=True, closes_at__isnull=False),
                name="game_deadline",
            ),
        ]

    def __str__(self) -> str:
        return str(self.deal or self.get_mode_display())

    def get_absolute_url(self) -> str:
        return self.page or f"/games/{self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_sealed(self) -> bool:
        """Whether its cards, moves and analysis may be given out. Practice has no secrets."""
        if self.deal is None or not self.deal.is_public:
            return False
        return self.mode == Mode.PRACTICE or self.is_finished

    @property
    def aids(self) -> list[Aid]:
        """Undo is noted when the game ends; the others as they are used."""
        used: dict[Aid, bool] = {
            "hint": self.used_hint,
            "solver": self.used_solver,
            "undo": self.used_undo,
        }
        return [aid for aid, was_used in used.items() if was_used]


class Kind(models.TextChoices):
    MOVE = "move"
    UNDO = "undo"
    RESIGN = "resign"
    CLOSE = "close"


class Action(models.Model):
    """Append-only. The unique (game, seq) is what settles every race between tabs and processes."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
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
