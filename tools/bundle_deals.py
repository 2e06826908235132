"""Grade numbered deals from 1 up, and write the winnable ones for offline guests."""

import argparse
import json
import sys
from pathlib import Path

from games.engine import PROFILES, Position
from games.solver import Difficulty, grade

BUNDLE = Path(__file__).parents[1] / "frontend/static/js/coach/winnable.json"


def graded(rules: str, deals: int) -> dict[str, list[str]]:
    numbers: dict[str, list[str]] = {difficulty: [] for difficulty in Difficulty}
    for number in range(1, deals + 1):
        if sys.stderr.isatty():
            print(f"{rules}: deal {number} of {deals}", end="\r", file=sys.stderr)
        if found := grade(Position.deal(number, rules)):
            numbers[found.difficulty].append(str(number))
    counts = ", ".join(f"{len(found)} {name}" for name, found in numbers.items())
    print(f"{rules}: {counts}, of {deals} deals.")
    if not all(numbers.values()):
        sys.exit("Every difficulty needs a deal, so nothing was written. Raise --deals.")
    return numbers


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle_deals", description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each profile (default 300)")
    parser.add_argument("--output", type=Path, default=BUNDLE, help="default: the site's list")
    options = parser.parse_args(arguments)
    if not options.output.parent.is_dir():
        sys.exit(f"There is no directory {options.output.parent}.")
    lists = {rules: graded(rules, options.deals) for rules in PROFILES}
    options.output.write_text(json.dumps(lists, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
