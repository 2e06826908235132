"""How often following the hints wins, and how quick they are: `python -m benchmarks.hints`."""

import statistics
import time
from typing import NamedTuple

from benchmarks.deal_runs import deal_options, deals, peak_memory, percentile, share
from games.engine import Position, view_of
from games.solver import hint


class Game(NamedTuple):
    end: Position
    hint_ms: list[float]


def follow_hints(position: Position) -> tuple[Game, list[Position]]:
    """With every position that a hint was asked for."""
    positions, times = [], []
    while True:
        positions.append(position)
        began = time.process_time()
        move = hint(view_of(position), position.rules).move
        times.append(1000 * (time.process_time() - began))
        if move is None:
            return Game(position, times), positions
        position = position.play(move)


def report(games: list[Game]) -> None:
    times = [ms for game in games for ms in game.hint_ms]
    print(f"Won: {share(sum(game.end.is_won for game in games), len(games))}")
    print(f"Mean cards home: {statistics.mean(game.end.cards_home for game in games):.1f}")
    print(f"A hint: {quantiles(times)}")
    print(f"A game: {sum(times) / len(games) / 1000:.2f} s on average")
    print(f"Peak memory of the process: {peak_memory()}")


def quantiles(times: list[float]) -> str:
    usual = ", ".join(f"p{percent} {percentile(times, percent):.1f} ms" for percent in (50, 95))
    return f"{usual}, longest {max(times):.0f} ms"


def main() -> None:
    report([follow_hints(start)[0] for start in deals(deal_options(__doc__).parse_args())])


if __name__ == "__main__":
    main()
