"""Finding a puzzle by its id, and the one that suits a player next."""

import heapq
import math
import random

from django.utils.translation import gettext_lazy as _

from games.core.errors import NotFound
from games.core.ids import could_be_id
from games.play.practice import numbered_deal
from games.puzzles.models import Attempt, Puzzle, Puzzler
from games.puzzles.ratings import first_estimate
from games.puzzles.shipped import shipped
from games.solver.puzzles import Goal

_CHANCE_OF_SOLVING = 0.7
_PUZZLE_VARIANCE = 50
"""What OpenSkill adds to a player's own variance, in a match with a typical puzzle."""
_NEAREST = 25
_SHIPPED_BETWEEN_OWN = 2


def puzzle_named(puzzle_id: str) -> Puzzle:
    known = shipped().get(puzzle_id)
    if known or could_be_id(puzzle_id):
        puzzles = Puzzle.objects.select_related("deal", "game")
        if puzzle := puzzles.filter(pk=puzzle_id).first():
            return puzzle
    if known is None:
        raise NotFound(_("There is no such puzzle."))
    fields = {
        "deal": numbered_deal(known.deal),
        "prefix": known.prefix,
        "goal": known.goal,
        "solution": known.solution,
        **first_estimate(known.difficulty)._asdict(),
    }
    return Puzzle.objects.get_or_create(pk=puzzle_id, defaults=fields)[0]


def next_for(puzzler: Puzzler, goal: Goal | None = None) -> Puzzle:
    """One that they have not tried. While their own games have any, every third is from those."""
    attempts = Attempt.objects.filter(player=puzzler.pk).order_by("-pk")
    tried = list(attempts.values_list("puzzle", flat=True))
    own = Puzzle.objects.filter(game__player=puzzler.pk).exclude(pk__in=attempts.values("puzzle"))
    untried = shipped().keys() - set(tried)
    if with_goal := {each for each in untried if shipped()[each].goal == goal}:
        untried, own = with_goal, own.filter(goal=goal)
    is_due = not untried or all(each in shipped() for each in tried[:_SHIPPED_BETWEEN_OWN])
    if is_due and (puzzle := own.order_by("-game__finished_at", "prefix").first()):
        return puzzle
    if not untried:
        raise NotFound(
            _("You have tried every puzzle. Chances that you miss in your games will bring more.")
        )
    last = shipped().get(tried[0]) if tried else None
    nearest = _nearest(puzzler, untried)
    another_goal = [each for each in nearest if not last or shipped()[each].goal != last.goal]
    return puzzle_named(random.choice(another_goal or nearest))


def _nearest(puzzler: Puzzler, ids: set[str]) -> list[str]:
    odds = _CHANCE_OF_SOLVING / (1 - _CHANCE_OF_SOLVING)
    wanted = puzzler.mu - math.log(odds) * math.sqrt(puzzler.sigma**2 + _PUZZLE_VARIANCE)
    learnt = dict(Puzzle.objects.filter(game=None, matches__gt=0).values_list("pk", "mu"))

    def distance(puzzle_id: str) -> float:
        if puzzle_id in learnt:
            return abs(learnt[puzzle_id] - wanted)
        return abs(first_estimate(shipped()[puzzle_id].difficulty).mu - wanted)

    return heapq.nsmallest(_NEAREST, ids, key=distance)
