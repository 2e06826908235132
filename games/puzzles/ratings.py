"""A rated attempt is a match: the player wins it by solving the puzzle."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache

from django.db.models import F, QuerySet
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.contests.ratings import PROVISIONAL_MATCHES, Estimate, after_result, points_of
from games.puzzles.models import Attempt, Puzzle, Puzzler

# A guess from the search, which players' results then correct. With these, the easiest puzzles
# suit someone who has failed a few, and the hardest someone who hardly ever fails.
_EASIEST_MU, _MU_PER_BIT, _FIRST_SIGMA = 6.0, 1.5, 4.0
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


@cache
def first_estimate(difficulty: float) -> Estimate:
    mu = _EASIEST_MU + _MU_PER_BIT * difficulty
    return Estimate(mu, _FIRST_SIGMA, points_of(mu, _FIRST_SIGMA))


def rate(attempt: Attempt, puzzler: Puzzler) -> None:
    """With the player locked, inside the transaction that finishes the attempt."""
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    attempt.puzzle_mu, attempt.puzzle_sigma = puzzle.mu, puzzle.sigma
    mine, its = _after(attempt, Estimate.of(puzzler), Estimate.of(puzzle))
    attempt.points, attempt.gain = mine.points, mine.points - puzzler.points
    mine.copy_to(puzzler)
    puzzler.save(update_fields=Estimate._fields)
    # Anyone can be a new guest again and again.
    if attempt.player.kind == AccountKind.PERSON:
        its.copy_to(puzzle)
        puzzle.save(update_fields=Estimate._fields)
    attempt.puzzle = puzzle


def rated_attempts(player_id: int) -> QuerySet[Attempt]:
    """Oldest first."""
    rated = Attempt.objects.filter(player=player_id, gain__isnull=False)
    return rated.order_by("finished_at", "pk")


def worked_out(player_id: int) -> Iterator[tuple[Attempt, Estimate, int]]:
    """Each rated attempt, with the estimate and the gain that it should have led to."""
    before = Estimate()
    for attempt in rated_attempts(player_id):
        assert attempt.puzzle_mu is not None
        assert attempt.puzzle_sigma is not None
        after = _after(attempt, before, Estimate(attempt.puzzle_mu, attempt.puzzle_sigma))[0]
        yield attempt, after, after.points - before.points
        before = after


def _after(attempt: Attempt, player: Estimate, puzzle: Estimate) -> list[Estimate]:
    return after_result([player, puzzle], [1, 2] if attempt.solved else [2, 1])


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
