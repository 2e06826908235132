"""How a player has done at puzzles."""

from datetime import datetime

from django.db.models import F
from ninja import Field, Schema

from games.accounts.models import User
from games.contests.ratings import PROVISIONAL_MATCHES
from games.puzzles.models import Puzzler
from games.puzzles.ratings import rated_attempts

_CHARTED = 100


class PuzzleRating(Schema):
    rating: int
    provisional: bool
    tried: int = Field(description="Rated puzzles only, like `solved`.")
    solved: int


class PuzzlePoint(Schema):
    at: datetime
    rating: int
    gain: int


def rating_of(player: User) -> PuzzleRating | None:
    puzzler = Puzzler.objects.filter(pk=player.pk, matches__gt=0).first()
    if puzzler is None:
        return None
    return PuzzleRating(
        rating=puzzler.points,
        provisional=puzzler.matches < PROVISIONAL_MATCHES,
        tried=puzzler.matches,
        solved=puzzler.wins,
    )


def rating_history(player: User) -> list[PuzzlePoint]:
    """The latest, oldest first."""
    rows = rated_attempts(player.pk).values("gain", at=F("finished_at"), rating=F("points"))
    return [PuzzlePoint.model_validate(row) for row in rows.reverse()[:_CHARTED]][::-1]
