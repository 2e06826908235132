"""Luck and play in a game, told apart by what its player could see."""

from games.solver.judging.judgement import JudgedMistake, Judgement, judge, judgements
from games.solver.judging.reasons import MistakeKind

__all__ = ["JudgedMistake", "Judgement", "MistakeKind", "judge", "judgements"]
