"""Suggest the thresholds in games/fair_play/weighing.py: `python -m tools.tune_fair_play`."""

import math

from benchmarks.fair_play import verdicts
from benchmarks.fair_play.__main__ import honest_games
from benchmarks.fair_play.games import FULL, Games, games_on
from benchmarks.fair_play.players import HINTS, HONEST
from games.fair_play import weighing

TUNING_DEALS = range(1, 21)  # the benchmark reports on others


def tune(games: Games) -> None:
    """Each threshold is as lenient as its target allows, or just clear of the honest."""
    lowest = min(game.counts.agreement for game in games[FULL][HINTS])
    print(f"AGREEMENT = {math.floor(lowest * 100) / 100}, which catches every game of the hints")
    luckiest = max(
        total.foresight
        for players in games.values()
        for name in HONEST
        for career in verdicts.careers(players[name])
        for total in weighing.totals(career)
    )
    print(f"LUCK = {max(3, math.ceil(luckiest * 10) / 10)}; the honest reached {luckiest:.2f}")
    honest = [game for players in games.values() for game in honest_games(players)]
    print(f"SAME_CHOICES = {max(map(verdicts.repeated_by_chance, honest)) + 1}, above the honest")


if __name__ == "__main__":
    tune(games_on(TUNING_DEALS))
