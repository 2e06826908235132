"""What the benchmarks of the solver and of the hints share."""

import argparse
import math
import resource
import statistics
import sys
from collections.abc import Iterator

from games.engine import PROFILES, STANDARD, Position
from games.solver import warm_up


def deal_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--first", type=_positive, default=1, help="the first deal (%(default)s)")
    parser.add_argument("--deals", type=_positive, default=1000, help="how many (%(default)s)")
    parser.add_argument("--rules", choices=PROFILES, default=STANDARD.name)
    return parser


def deals(options: argparse.Namespace) -> Iterator[Position]:
    """Each deal's opening position, once the search is compiled."""
    last = options.first + options.deals - 1
    engine = "compiled" if warm_up() else "without numba"
    print(f"Deals {options.first} to {last}, {options.rules}, {engine}; times are CPU time")
    for number in range(options.first, last + 1):
        if sys.stderr.isatty():
            print(f"Deal {number}", end="\r", file=sys.stderr)
        yield Position.deal(number, options.rules)


def share(count: int, total: int) -> str:
    """With its 95% Wilson interval."""
    z = statistics.NormalDist().inv_cdf(0.975)
    centre = (count + z**2 / 2) / (total + z**2)
    spread = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    interval = f"{abs(centre - spread):.1%} to {centre + spread:.1%}"
    return f"{count} of {total}, {count / total:.1%} (95% interval {interval})"


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def peak_memory() -> str:
    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)
