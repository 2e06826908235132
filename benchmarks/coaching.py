"""What the coach's warnings do for the weakest computer: `python -m benchmarks.coaching`.

It plays the bundled easy deals alone, and then heeding the coach: it takes back each move that the
coach objects to, plays the line that it is shown, and goes on by itself. It has no memory, so it
can walk back into the same warning. Then it plays on, and that interruption counts too.
"""

import argparse
import json
import statistics
import time
from collections import Counter

from benchmarks.deal_runs import percentile, share
from benchmarks.hints import quantiles
from games.engine import STANDARD, Position, view_of
from games.solver import Objection, choose, objection, play_as, warm_up
from tools.bundle_deals import BUNDLE

LEVEL = 1


def heed(position: Position, seed: int, times: list[float]) -> tuple[bool, list[Objection]]:
    """Give whether it won, and what the coach said. Each question's milliseconds go in `times`."""
    heard, heeded = [], set()
    while choices := choose(view_of(position), LEVEL, seed):
        for move, _pause in choices:
            if move is None:
                return False, heard
            began = time.process_time()
            found = objection(view_of(position), move)
            times.append(1000 * (time.process_time() - began))
            heard += [found] if found else []
            if found and position not in heeded:
                heeded.add(position)
                position = position.play_all(found.line)
                break
            position = position.play(move)
    return True, heard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4, help="for each deal (%(default)s)")
    seeds = range(parser.parse_args().seeds)
    warm_up()
    easy = json.loads(BUNDLE.read_text(encoding="utf-8"))[STANDARD.name]["easy"]
    games, times = [(Position.deal(number), seed) for number in easy for seed in seeds], []
    print(f"Alone: won {share(sum(play_as(LEVEL, *game).won for game in games), len(games))}")
    wins, heard = zip(*(heed(*game, times) for game in games), strict=True)
    counts, every = list(map(len, heard)), [each for game in heard for each in game]
    print(f"Heeding the coach: won {share(sum(wins), len(games))}")
    usual = f"{statistics.mean(counts):.1f} on average, p95 {percentile(counts, 95)}"
    print(f"Interruptions in a game: {usual}, at most {max(counts)}")
    print(f"Moves shown each time: {statistics.mean(len(each.line) for each in every):.1f}")
    print(f"Kinds: {dict(Counter(each.kind.value for each in every).most_common())}")
    print(f"A question: {quantiles(times)}")


if __name__ == "__main__":
    main()
