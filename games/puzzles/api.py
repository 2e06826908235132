from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Field, Router
from pydantic import FailFast

from games.accounts.auth import player, uses_token
from games.accounts.models import User
from games.core.errors import Forbidden
from games.core.http.schemas import ClosedSchema, Short
from games.engine import Move
from games.puzzles import attempts
from games.puzzles.choosing import puzzle_named
from games.puzzles.describing import PuzzleAttempt, describe
from games.solver.puzzles import LENGTHS, Goal

router = Router(tags=["puzzles"])


class PuzzleLine(ClosedSchema):
    moves: Annotated[list[Short], FailFast(), Field(max_length=LENGTHS[-1])]
    give_up: bool = False


@router.post("/puzzles/next", response=PuzzleAttempt)
def next_puzzle(request: HttpRequest, goal: Goal | None = None) -> PuzzleAttempt:
    """The caller's unfinished puzzle, or else a new one that suits them. Not with a token.

    A new one has the `goal`, for as long as any such puzzle is untried.
    """
    return describe(attempts.next_attempt(_in_a_browser(request), goal))


@router.get("/puzzles/{puzzle_id}", response=PuzzleAttempt)
def puzzle(request: HttpRequest, puzzle_id: Short) -> PuzzleAttempt:
    """A puzzle, and how far the caller has got with it. Its answer comes with the result."""
    return describe(attempts.attempt_at(puzzle_named(puzzle_id), player(request)))


@router.post("/puzzles/{puzzle_id}/moves", response=PuzzleAttempt)
def play_puzzle(request: HttpRequest, puzzle_id: Short, payload: PuzzleLine) -> PuzzleAttempt:
    """Send the whole line so far. One that does not go on from the stored line gets 409.

    The try ends when the goal is met, the moves run out, or `give_up` is set. Not with a token.
    """
    moves = list(map(Move.parse, payload.moves))
    attempt = attempts.play(_in_a_browser(request), puzzle_id, moves, give_up=payload.give_up)
    return describe(attempt)


def _in_a_browser(request: HttpRequest) -> User:
    if uses_token(request):
        raise Forbidden(_("Puzzle ratings are for people, so a program cannot play puzzles."))
    return player(request)
