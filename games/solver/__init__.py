"""Search, hints, review and grading. Needs only the engine; numpy and numba load on first use."""

from games.solver.chances import winning_chance
from games.solver.compiler import warm_up
from games.solver.hints import Hint, Playout, autoplay, hint
from games.solver.judging.judgement import Judgement, judge, judgements
from games.solver.judging.reasons import MistakeKind
from games.solver.levels import LEVELS, Played, choose, play_as
from games.solver.profiles import require_supported
from games.solver.reviewing import Review, last_winnable, review
from games.solver.solving import (
    Difficulty,
    Grade,
    Solution,
    Verdict,
    grade,
    quick_win,
    solutions,
    solve,
)

VERSION = 3
"""Raise it when the search changes, so that stored answers are worked out afresh."""

__all__ = [
    "LEVELS",
    "VERSION",
    "Difficulty",
    "Grade",
    "Hint",
    "Judgement",
    "MistakeKind",
    "Played",
    "Playout",
    "Review",
    "Solution",
    "Verdict",
    "autoplay",
    "choose",
    "grade",
    "hint",
    "judge",
    "judgements",
    "last_winnable",
    "play_as",
    "quick_win",
    "require_supported",
    "review",
    "solutions",
    "solve",
    "warm_up",
    "winning_chance",
]
