"""How often levels 2 and 3 win each grade, and what a deal costs: `python -m benchmarks.grades`.

It looks for deals as the pool does. Then it plays them with seeds that grading never uses.
"""

import time

import numpy as np

from benchmarks.deal_runs import deal_options, deals
from games.solver import Difficulty, graded_as, play_as


def main() -> None:
    parser = deal_options(__doc__)
    parser.add_argument("--each", type=int, default=30, help="of a grade (%(default)s)")
    parser.add_argument("--seeds", type=int, default=20, help="for each level (%(default)s)")
    parser.set_defaults(first=100_001, deals=100_000)
    options = parser.parse_args()
    starts = deals(options)
    for grade in Difficulty:
        found, seconds, began = [], [], time.process_time()
        while len(found) < options.each:
            if graded_as(start := next(starts), [grade]):
                found.append(start)
                seconds.append(time.process_time() - began)
                began = time.process_time()
        print(f"{grade}: {np.mean(seconds):.1f} s to find one, and at most {max(seconds):.0f}")
        for level in (2, 3):
            seeds = range(options.seeds)
            won = np.mean([[play_as(level, each, seed).won for seed in seeds] for each in found], 1)
            spread = 1.96 * won.std(ddof=1) / len(won) ** 0.5
            print(f"  Level {level}: won {won.mean():.1%} ± {100 * spread:.1f}", flush=True)


if __name__ == "__main__":
    main()
