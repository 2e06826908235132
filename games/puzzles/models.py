from django.conf import settings
from django.db import models
from django.utils import timezone

from games.contests.ratings import Estimate
from games.core.ids import ID_LENGTH, new_id
from games.core.jobs.queues import Job
from games.engine import Position
from games.play.models import Deal, Game, position_after

_NEWCOMER = Estimate()


class Rated(models.Model):
    """An OpenSkill estimate. Each rated attempt is a match between a player and a puzzle."""

    mu = models.FloatField(default=_NEWCOMER.mu)
    sigma = models.FloatField(default=_NEWCOMER.sigma)
    points = models.IntegerField(default=_NEWCOMER.points)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Puzzle(Rated):
    """A shipped one gets its row when it is first opened. The others come from players' games."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="+")
    prefix = models.TextField(blank=True, help_text="The locked moves that lead to its start.")
    goal = models.CharField(max_length=5)
    solution = models.TextField()
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="puzzles", help_text="Where it was missed."
    )

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/puzzles/{self.pk}"

    def starting_position(self) -> Position:
        return position_after(self.deal.rules, self.deal.deck, self.prefix)

    @property
    def length(self) -> int:
        return len(self.solution.split())

    @property
    def is_rated(self) -> bool:
        """One from a player's game is not, since they have seen it and what came next."""
        return self.game_id is None


class Puzzler(Rated):
    """A player who has asked for a puzzle."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="puzzler"
    )

    def __str__(self) -> str:
        return str(self.player)


class Attempt(models.Model):
    """A player's first try at a puzzle, which is the only one that counts."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    moves = models.TextField(blank=True, help_text="They are only ever added to.")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    solved = models.BooleanField(default=False)

    # Empty unless it was rated. With the puzzle's estimate then, the sum can be done again.
    puzzle_mu = models.FloatField(null=True)
    puzzle_sigma = models.FloatField(null=True)
    points = models.IntegerField(null=True, help_text="The player's rating afterwards.")
    gain = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_try_each")]

    def __str__(self) -> str:
        return f"{self.player} at {self.puzzle_id}"


class SearchedGame(Job):
    """A game that waits to be searched for missed chances, or has been."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="puzzle_search"
    )

    def __str__(self) -> str:
        return self.game_id
