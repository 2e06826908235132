"""How each level of computer does on full deals and on sprints: `python -m benchmarks.levels`."""

import math
import statistics
import time
from typing import NamedTuple

from benchmarks.deal_runs import deal_options, deals, share
from games.engine import Position
from games.play.sprints import sprint_prefix
from games.solver import LEVELS, Played, play_as

RACE_MINUTES, SPRINT_MINUTES = 20, 5


class Result(NamedTuple):
    """At the deadline, if it was still playing then."""

    won: bool
    cards_home: int
    minutes: float


def result_within(minutes: int, position: Position, played: Played) -> Result:
    for move, at_ms in played.steps:
        if move is not None and at_ms < minutes * 60_000:
            position = position.play(move)
    ended = min(minutes, played.steps[-1].at_ms / 60_000)
    return Result(position.is_won, position.cards_home, ended)


def mean(values: list[float]) -> str:
    """With half the width of its 95% interval."""
    if len(values) < 2:
        return "too few"
    spread = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {spread:.1f}"


def report(title: str, results: dict[int, list[Result]]) -> None:
    print(title)
    for level, games in results.items():
        wins = [game.minutes for game in games if game.won]
        print(
            f"  Level {level}: won {share(len(wins), len(games))};",
            f"cards home {mean([game.cards_home for game in games])};",
            f"minutes played {mean([game.minutes for game in games])}, to win {mean(wins)}",
        )


def main() -> None:
    parser = deal_options(__doc__)
    parser.set_defaults(deals=200)
    full, winnable, sprints = ({level: list[Result]() for level in LEVELS} for _ in range(3))
    began = time.process_time()
    for seed, start in enumerate(deals(parser.parse_args())):
        games = {level: play_as(level, start, seed) for level in LEVELS}
        hints = games[max(LEVELS)]
        for level, played in games.items():
            full[level].append(result_within(RACE_MINUTES, start, played))
            if hints.won:
                winnable[level].append(full[level][-1])
        line = [step.move for step in hints.steps if step.move]
        if hints.won and (prefix := sprint_prefix(line)):
            position = start
            for move in prefix:
                position = position.play(move)
            for level in LEVELS:
                played = play_as(level, position, seed)
                sprints[level].append(result_within(SPRINT_MINUTES, position, played))
    report(f"All deals, within {RACE_MINUTES} minutes", full)
    report("Those that the hints win", winnable)
    report(f"Sprints from those, within {SPRINT_MINUTES} minutes", sprints)
    print(f"{time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
