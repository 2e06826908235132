"""How often following the hints wins, and how quick they are: `python -m benchmarks.hints`."""

import statistics
import time

from benchmarks.deal_runs import deal_options, deals, peak_memory, percentile, share
from games.engine import view_of
from games.solver import hint


def main() -> None:
    ends, times = [], []
    for position in deals(deal_options(__doc__).parse_args()):
        while True:
            began = time.process_time()
            move = hint(view_of(position), position.rules).move
            times.append(1000 * (time.process_time() - began))
            if move is None:
                break
            position = position.play(move)
        ends.append(position)

    print(f"Won: {share(sum(end.is_won for end in ends), len(ends))}")
    print(f"Mean cards home: {statistics.mean(end.cards_home for end in ends):.1f}")
    quantiles = ", ".join(f"p{percent} {percentile(times, percent):.1f} ms" for percent in (50, 95))
    print(f"A hint: {quantiles}, longest {max(times):.0f} ms")
    print(f"A game: {sum(times) / len(ends) / 1000:.2f} s on average")
    print(f"Peak memory of the process: {peak_memory()}")


if __name__ == "__main__":
    main()
