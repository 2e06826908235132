"""A player's one try at a puzzle. Each move is stored at once, so a reload goes on from it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.quotas import Asker
from games.core.errors import Conflict, Refused
from games.engine import Move
from games.puzzles.choosing import next_for, puzzle_named
from games.puzzles.models import Attempt, Puzzle, Puzzler
from games.puzzles.ratings import rate
from games.puzzles.workers import ask_for_search
from games.solver.puzzles import Goal


def next_attempt(player: User, goal: Goal | None = None) -> Attempt:
    """One that was left unfinished comes first, so a hard puzzle cannot be skipped for free."""
    ask_for_search(player)
    unfinished = player.puzzle_attempts.filter(finished_at=None).select_related("puzzle__deal")
    with transaction.atomic():
        puzzler = _locked(player)
        return unfinished.order_by("pk").first() or Attempt.objects.create(
            player=player, puzzle=next_for(puzzler, goal)
        )


def attempt_at(puzzle: Puzzle, player: User) -> Attempt:
    """Not yet saved if they have only looked."""
    attempt = Attempt.objects.filter(player=player, puzzle=puzzle).first() or Attempt()
    attempt.player, attempt.puzzle = player, puzzle
    return attempt


@transaction.atomic
def play(player: User, puzzle_id: str, moves: Sequence[Move], *, give_up: bool = False) -> Attempt:
    """`moves` is the whole line so far, so sending it twice does no harm."""
    puzzler = _locked(player)
    attempt = attempt_at(puzzle_named(puzzle_id), player)
    stored, sent = attempt.moves.split(), list(map(str, moves))
    if sent[: len(stored)] != stored or (attempt.finished_at and sent != stored):
        raise Conflict(
            _("You have already played other moves here, and only the first try counts.")
        )
    if attempt.finished_at:
        return attempt
    verdict = verdict_on(attempt.puzzle, moves)
    attempt.moves = " ".join(sent)
    if verdict is not None or give_up:
        attempt.solved, attempt.finished_at = bool(verdict), timezone.now()
        if attempt.puzzle.is_rated:
            rate(attempt, puzzler)
    attempt.save()
    return attempt


def _locked(player: User) -> Puzzler:
    User.objects.lock_to_act(player)
    Asker.now().store(1)
    return Puzzler.objects.get_or_create(player=player)[0]


def verdict_on(puzzle: Puzzle, moves: Sequence[Move]) -> bool | None:
    """Solved, failed, or None while it goes on. Any line as short as the solution solves it.

    Raises for a move that cannot be made.
    """
    goal = Goal(puzzle.goal)
    start = position = puzzle.starting_position()
    for count, move in enumerate(moves):
        if count == puzzle.length:
            raise Refused(_("That is more moves than this puzzle allows."), status=422)
        after = position.play(move)
        if not goal.allows(position, move):
            message = _("A puzzle deals no row, and turns a card only if that is its goal.")
            raise Refused(message, status=422)
        position = after
    if goal.is_met(start, position):
        return True
    can_move = any(goal.allows(position, move) for move in position.legal_moves())
    return None if can_move and len(moves) < puzzle.length else False
