"""What each habit is worth to a weak player: `python -m benchmarks.habits`.

The player knows only that turned cards, cards home and fewer runs are good. It plays the bundled
easy and medium deals with no habit, and then the same deals and seeds with each habit alone. A
habit changes how carefully it plays, or what it values, in the tables of the search's features.
"""

import argparse
import json
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from games.engine import STANDARD, Position
from games.engine.cards import KING
from games.engine.moves import DEAL, Line
from games.engine.rules import COLUMNS
from games.solver.kernel.features import RANKS, TABLES
from games.solver.kernel.tableau import STAGES
from games.solver.ordering import first_subplan
from games.solver.planning import plan_by
from games.solver.tree import Style
from tools.bundle_deals import BUNDLE

RANK = np.arange(RANKS)
LINKS = np.maximum(RANK[:, None] - RANK, 0)
"""By a run's head and tail, its cards less one."""
WITH_STOCK, LAST_ROWS = slice(1, None), slice(3)
LOWER_OF_A_PAIR = WITH_STOCK, 0


class Player:
    """The first axis of each table is the number of rows left."""

    def __init__(self) -> None:
        self.positions, self.hurries, self.overlooks = 60, 0.2, 0.03
        self.values = {name: np.zeros((STAGES, *shape), np.int32) for name, shape in TABLES.items()}
        self.add("run", np.s_[:], [[[-40]], [[-30]]])
        self.add("run", np.s_[:, 1, KING], 10)
        self.add("unseen", np.s_[:], -60 * np.arange(12)[:, None] + [40, 0, 0, 0, 0, 0])
        self.add("height", np.s_[:], 8 * RANK)
        self.add("sequences", np.s_[:], [0, -104, -208])

    def add(self, table: str, where: Any, points: Any) -> None:
        self.values[table][where] += np.asarray(points, np.int32)

    def wins(self, position: Position, seed: int) -> bool:
        weights = np.hstack([table.reshape(STAGES, -1) for table in self.values.values()])
        style, chance = Style(weights, move_cost=2, blind=True), random.Random(seed)
        while not position.is_won and (line := self._line(position, style, chance)):
            position = position.play_all(line)
        return position.is_won

    def _line(self, position: Position, style: Style, chance: random.Random) -> Line:
        overlooked = {column for column in range(COLUMNS) if chance.random() < self.overlooks}
        plan = plan_by(position, style, self.positions * (1 if position.stock else 3), overlooked)
        if not (plan or position.stock):
            plan = plan_by(position, style, 2_000)
        subplan = first_subplan(position, plan)
        if position.play_all(subplan).face_down < position.face_down:
            return subplan
        if not position.stock:
            return plan
        return (DEAL,) if chance.random() < self.hurries else (*plan, DEAL)


def free_low_cards(player: Player) -> None:
    player.add("block", np.s_[LAST_ROWS, 1, 2:], -12)
    player.add("own_parent", LAST_ROWS, -12)


# The first six are named as their lessons are. The rest are advice that is often given.
HABITS: dict[str, Callable[[Player], object]] = {
    "tidy": lambda player: setattr(player, "hurries", 0),
    "look": lambda player: setattr(player, "positions", 180),
    "columns": lambda player: player.add("column", np.s_[:], [0, 0, 20, 36, 48, 56, 60, *[62] * 5]),
    "runs": lambda player: player.add("run", WITH_STOCK, 12 * LINKS),
    "upward": lambda player: player.add("height", WITH_STOCK, -8 * RANK),
    "ending": free_low_cards,
    "prize only the runs from a King": lambda player: player.add(
        "run", np.s_[WITH_STOCK, :, KING], 20 * LINKS[KING]
    ),
    "hold whole runs back": lambda player: player.add("sequences", WITH_STOCK, [0, 134, 268]),
    "keep one foundation low": lambda player: player.add("height", LOWER_OF_A_PAIR, -23 * RANK),
    "keep the foundations level": lambda player: player.add("height", LOWER_OF_A_PAIR, 15 * RANK),
    "show many different ranks": lambda player: player.add("takers", WITH_STOCK, 6 * np.arange(11)),
}


def wins_with(habits: list[str], deals: list[str], seeds: int) -> np.ndarray:
    """Give the share of each deal's games that the player wins."""
    player = Player()
    for habit in habits:
        HABITS[habit](player)
    starts = map(Position.deal, deals)
    return np.mean([[player.wins(start, seed) for seed in range(seeds)] for start in starts], 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="for each deal (%(default)s)")
    graded = json.loads(BUNDLE.read_text(encoding="utf-8"))[STANDARD.name]
    deals, seeds = graded["easy"] + graded["medium"], parser.parse_args().seeds
    trials = {habit: [habit] for habit in HABITS} | {"the first six together": [*HABITS][:6]}
    with ProcessPoolExecutor() as players:
        results = players.map(partial(wins_with, deals=deals, seeds=seeds), [[], *trials.values()])
        without = next(results)
        print(
            f"{len(deals)} deals, {seeds} seeds each. With no habit it wins {without.mean():.1%}."
        )
        for name, won in zip(trials, results, strict=True):
            # A deal's games are alike, so the deals are what is counted.
            gains = 100 * (won - without)
            spread = 1.96 * gains.std(ddof=1) / len(deals) ** 0.5
            print(f"{name}: {won.mean():.1%}, {gains.mean():+.1f} ± {spread:.1f} points")


if __name__ == "__main__":
    main()
