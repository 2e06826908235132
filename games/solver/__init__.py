"""Search, hints, review and grading. Needs only the engine; numpy and numba load on first use."""

from games.solver.chances import winning_chance
from games.solver.coaching import Objection, objection
from games.solver.compiler import warm_up
from games.solver.grading import Difficulty, Grade, grade, graded_as
from games.solver.hints import Hint, Playout, autoplay, hint
from games.solver.judging.judgement import Judgement, judge, judgements
from games.solver.judging.reasons import MistakeKind
from games.solver.levels import LEVELS, Played, choose, play_as
from games.solver.profiles import require_supported
from games.solver.reviewing import Review, last_winnable, review
from games.solver.solving import Solution, Verdict, solutions, solve

VERSION = 4
"""Raise it when the search changes, so that stored answers and unused deals are replaced."""

__all__ = [
    "LEVELS",
    "VERSION",
    "Difficulty",
    "Grade",
    "Hint",
    "Judgement",
    "MistakeKind",
    "Objection",
    "Played",
    "Playout",
    "Review",
    "Solution",
    "Verdict",
    "autoplay",
    "choose",
    "grade",
    "graded_as",
    "hint",
    "judge",
    "judgements",
    "last_winnable",
    "objection",
    "play_as",
    "require_supported",
    "review",
    "solutions",
    "solve",
    "warm_up",
    "winning_chance",
]
