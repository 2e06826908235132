from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.puzzles.choosing import puzzle_named
from games.puzzles.describing import cards_beneath, describe_task
from games.puzzles.models import Puzzle
from games.puzzles.shipped import shipped
from games.solver.puzzles import Goal


@require_safe
@never_cache
def puzzles_page(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/puzzle.html")


@require_safe
@never_cache
def puzzle_page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = shipped().get(puzzle_id) or puzzle_named(puzzle_id)
    context: dict[str, object] = {"task": _task(puzzle.goal, len(puzzle.solution.split()))}
    if isinstance(puzzle, Puzzle) and viewer(request) is None:
        # A visitor's browser is its own referee, and its bundle lacks this one.
        task = describe_task(puzzle, None).model_dump(mode="json")
        context["shared"] = {"puzzle": task, "beneath": cards_beneath(puzzle)}
    return render(request, "puzzles/puzzle.html", context)


def _task(goal: str, count: int) -> str:
    if goal == Goal.TURN:
        task = ngettext("Turn a card in %(count)s move", "Turn a card in %(count)s moves", count)
    elif goal == Goal.EMPTY:
        task = ngettext(
            "Empty a column in %(count)s move", "Empty a column in %(count)s moves", count
        )
    else:
        task = ngettext(
            "Send a run home in %(count)s move", "Send a run home in %(count)s moves", count
        )
    return task % {"count": count}
