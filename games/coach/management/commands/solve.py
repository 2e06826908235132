import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games.coach.management.deal_command import DealCommand
from games.engine import Position
from games.solver import solutions


class Command(DealCommand):
    help = "Search numbered deals for a win, with every card known."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds", type=_seconds, default=5.0, help="the time for each deal (default 5)"
        )

    def examine(self, position: Position, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        for solution in solutions(position, options["seconds"]):
            if solution.nodes:
                self.show_progress(f"{solution.nodes:,} positions")
        fields = {"verdict": solution.verdict, "moves": list(map(str, solution.moves))}
        return f"{solution.verdict}. {solution.reason}", fields


def _seconds(text: str) -> float:
    try:
        seconds = float(text.strip().removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above zero, such as 5 or 0.5")
    return seconds
