"""Whether a line of moves solves a puzzle. Any line that is as short as the solution does."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.core.errors import Refused
from games.engine import Move
from games.puzzles.models import Puzzle
from games.solver.puzzles import Goal


def verdict_on(puzzle: Puzzle, moves: Sequence[Move]) -> bool | None:
    """Solved, failed, or None while it goes on. Raises for a move that cannot be made."""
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
