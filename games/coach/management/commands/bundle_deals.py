import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.coach.winnable import Lists, bundle_path
from games.engine import PROFILES, Position
from games.solver import Difficulty, grade


class Command(BaseCommand):
    help = "Grade numbered deals from 1 up, and write the winnable ones for offline guests."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--deals", type=int, default=300, help="how many to grade per profile (default 300)"
        )
        parser.add_argument("--output", type=Path, help="default: the list that the site serves")

    def handle(self, *args: Any, deals: int, output: Path | None, **options: Any) -> None:
        output = output or bundle_path()
        if not output.parent.is_dir():
            raise CommandError(f"There is no directory {output.parent}.")
        lists: Lists = {rules: self._graded(rules, deals) for rules in PROFILES}
        try:
            output.write_text(json.dumps(lists, separators=(",", ":")) + "\n", encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from None

    def _graded(self, rules: str, deals: int) -> dict[str, list[str]]:
        numbers: dict[str, list[str]] = {difficulty: [] for difficulty in Difficulty}
        for number in range(1, deals + 1):
            if self.stderr.isatty():
                self.stderr.write(f"{rules}: deal {number} of {deals}", style_func=str, ending="\r")
            if found := grade(Position.deal(number, rules)):
                numbers[found.difficulty].append(str(number))
        counts = ", ".join(f"{len(found)} {name}" for name, found in numbers.items())
        self.stdout.write(f"{rules}: {counts}, of {deals} deals.")
        if not all(numbers.values()):
            raise CommandError(
                "Every difficulty needs a deal, so nothing was written. Raise --deals."
            )
        return numbers
