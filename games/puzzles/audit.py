"""For `rouge-noir audit`: each try against its moves, and each rating against the tries."""

import math
from collections.abc import Iterator

from games.contests.ratings import Estimate
from games.core.errors import Refused
from games.engine import BadNotation, IllegalMove, Move
from games.puzzles.attempts import verdict_on
from games.puzzles.models import Attempt, Puzzler
from games.puzzles.ratings import worked_out


def puzzle_faults() -> Iterator[str]:
    for puzzler in list(Puzzler.objects.select_related("player")):
        for attempt in puzzler.player.puzzle_attempts.select_related("puzzle__deal"):
            if fault := _fault_in(attempt):
                yield f"Puzzle {attempt.puzzle_id} of {puzzler}: {fault}."
        estimate = Estimate()
        for attempt, estimate, gain in worked_out(puzzler.pk):
            if (attempt.points, attempt.gain) != (estimate.points, gain):
                yield f"Puzzle {attempt.puzzle_id} of {puzzler}: its change of rating is wrong."
        if not all(map(math.isclose, Estimate.of(puzzler), estimate)):
            yield f"The puzzle rating of {puzzler} is not what their tries add up to."


def _fault_in(attempt: Attempt) -> str | None:
    try:
        verdict = verdict_on(attempt.puzzle, list(map(Move.parse, attempt.moves.split())))
    except (BadNotation, IllegalMove, Refused):
        return "its moves cannot be played"
    is_over = attempt.finished_at is not None
    if attempt.solved != bool(verdict) or (verdict is not None and not is_over):
        return "its result is not what its moves lead to"
    if (attempt.gain is not None) != (is_over and attempt.puzzle.is_rated):
        return "it should be rated and is not, or the reverse"
    return None
