"""Search, hints, review and grading. Needs only the engine; numpy and numba load on first use."""

from games.solver.compiler import warm_up
from games.solver.grading import Difficulty, Grade, grade
from games.solver.hints import Hint, Playout, autoplay, hint
from games.solver.profiles import require_supported
from games.solver.reviewing import Mistake, Review, last_winnable, review
from games.solver.solving import Solution, Verdict, quick_win, solve

VERSION = 1
"""Raise it when the search changes, so that stored answers are worked out afresh."""

__all__ = [
    "VERSION",
    "Difficulty",
    "Grade",
    "Hint",
    "Mistake",
    "Playout",
    "Review",
    "Solution",
    "Verdict",
    "autoplay",
    "grade",
    "hint",
    "last_winnable",
    "quick_win",
    "require_supported",
    "review",
    "solve",
    "warm_up",
]
