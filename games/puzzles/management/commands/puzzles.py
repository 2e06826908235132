import json
import secrets
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine import MAX_DEAL_NUMBER, BadNotation, parse_deal_number
from games.solver.puzzles import Goal, Mined, mine

_MOST = 100_000
_RANDOM_DEALS = 10**9
_TASKS = {Goal.TURN: "turn a card", Goal.EMPTY: "empty a column", Goal.RUN: "send a run home"}


class Command(BaseCommand):
    help = "Mine new puzzles from games that a computer plays, and print a line for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=10, help="how many (default 10)")
        parser.add_argument(
            "--from-deal", metavar="NUMBER", help="the first deal to play (default: one at random)"
        )
        parser.add_argument("--json", action="store_true", help="print a JSON object per puzzle")

    def handle(self, *args: Any, count: int, from_deal: str | None, **options: Any) -> None:
        if not 1 <= count <= _MOST:
            raise CommandError(f"--count is from 1 to {_MOST:,}, not {count}.")
        first = 1 + secrets.randbelow(_RANDOM_DEALS)
        try:
            first = first if from_deal is None else parse_deal_number(from_deal)
        except BadNotation as error:
            raise CommandError(str(error)) from None
        found = 0
        for puzzle in islice(mine(range(first, MAX_DEAL_NUMBER + 1)), count):
            self.stdout.write(_as_json(puzzle) if options["json"] else _in_words(puzzle))
            self.stdout.flush()
            found += 1
        if found < count:
            raise CommandError(f"The deal numbers ran out after {found} of {count} puzzles.")


def _as_json(puzzle: Mined) -> str:
    fields = {
        "id": puzzle.id,
        "deal": str(puzzle.deal),
        "goal": puzzle.task.goal,
        "difficulty": puzzle.task.difficulty,
        "solution": list(map(str, puzzle.task.solution)),
        "prefix": list(map(str, puzzle.prefix)),
    }
    return json.dumps(fields, separators=(",", ":"))


def _in_words(puzzle: Mined) -> str:
    task = puzzle.task
    return (
        f"Deal {puzzle.deal}, after move {len(puzzle.prefix)}: {_TASKS[task.goal]} in "
        f"{len(task.solution)} moves. {' '.join(map(str, task.solution))}"
    )
