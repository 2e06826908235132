"""The share of deals that the solver proves winnable. Run as `python -m benchmarks.solver`.

The budget is CPU time, so other work on the machine does not use it up.
"""

import statistics
import time

from benchmarks.deal_runs import deal_options, deals, peak_memory, percentile, share
from games.solver import Verdict, solve


def main() -> None:
    parser = deal_options(__doc__)
    parser.add_argument("--seconds", type=float, default=5.0, help="for each deal (default 5)")
    options = parser.parse_args()
    results = []
    for position in deals(options):
        began = time.process_time()
        solution = solve(position, options.seconds, clock=time.process_time)
        results.append((solution, time.process_time() - began))

    wins = [
        (solution, spent) for solution, spent in results if solution.verdict is Verdict.WINNABLE
    ]
    for limit in (*(limit for limit in (0.1, 1) if limit < options.seconds), options.seconds):
        count = sum(spent <= limit for _, spent in wins)
        print(f"Winnable within {limit:g} s: {share(count, len(results))}")
    print(f"Proved lost: {sum(solution.verdict is Verdict.LOST for solution, _ in results)}")
    if wins:
        print(f"Median line: {statistics.median(len(won.moves) for won, _ in wins):.0f} moves")
    times = [spent for _, spent in results]
    print(f"Time a deal: median {percentile(times, 50):.3f} s, longest {max(times):.3f} s")
    print(f"Positions a second: {sum(solution.nodes for solution, _ in results) / sum(times):,.0f}")
    print(f"Peak memory of the process: {peak_memory()}")


if __name__ == "__main__":
    main()
