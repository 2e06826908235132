"""Grade numbered deals from 1 up, and write those that the hints win for offline guests."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from games.engine import PROFILES, Position
from games.solver import Difficulty, graded_as

BUNDLE = Path(__file__).parents[1] / "frontend/static/js/coach/winnable.json"


def graded(rules: str, each: int) -> dict[str, list[str]]:
    numbers: dict[str, list[str]] = {difficulty: [] for difficulty in Difficulty}
    deals = count(1)
    while lacking := [name for name, found in numbers.items() if len(found) < each]:
        number = next(deals)
        if found := graded_as(Position.deal(number, rules), lacking):
            numbers[found.difficulty].append(str(number))
            print(f"{rules}: deal {number} is {found.difficulty}.", flush=True)
    return numbers


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle_deals", description=__doc__)
    parser.add_argument("--each", type=int, default=50, help="of a grade and profile (default 50)")
    parser.add_argument("--output", type=Path, default=BUNDLE, help="default: the site's list")
    options = parser.parse_args(arguments)
    if not options.output.parent.is_dir():
        sys.exit(f"There is no directory {options.output.parent}.")
    with ProcessPoolExecutor() as graders:
        found = graders.map(partial(graded, each=options.each), PROFILES)
        lists = dict(zip(PROFILES, found, strict=True))
    options.output.write_text(json.dumps(lists, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
