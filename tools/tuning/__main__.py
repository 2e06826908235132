"""Tune the weights further by self-play, and save them: `python -m tools.tuning`.

The network corrects these weights, so train it again afterwards.
"""

import argparse
import json
import math
import random

import numpy as np

from games.engine import Position
from games.solver import weights
from games.solver.kernel.features import TABLES
from games.solver.weights import POINTS_PER_LOGIT
from tools.tuning.fitting import learn_from
from tools.tuning.regression import SHARES, Regression
from tools.tuning.self_play import new_game

# Deals 1 to 1,000 are kept for the published figures.
TUNING_DEALS = range(10**6, 10**12)
PLAN_NODES = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="fits (default 10)")
    parser.add_argument("--games", type=int, default=400, help="for each fit (default 400)")
    options = parser.parse_args()
    anchors, regression = weights.tuned(), Regression()
    for number in range(1, options.rounds + 1):
        guide = weights.by_stage(anchors, weights.GLANCE_URGE).ravel()
        values = SHARES @ anchors / POINTS_PER_LOGIT
        regression.forget(kept=0.9)
        wins = 0
        for deal in random.sample(TUNING_DEALS, options.games):
            game = new_game(Position.deal(deal))
            sums = regression.curvature, regression.slope
            wins += learn_from(game, guide, values, PLAN_NODES, *sums) == 1
        # Early fits rest on few games, so they count for less.
        step = min(number / 10, 0.6)
        fitted = POINTS_PER_LOGIT * regression.solve()
        anchors = ((1 - step) * anchors + step * fitted).round().astype(np.int32)
        weights.FILE.write_text(as_json(anchors), encoding="utf-8")
        print(f"Round {number}: won {wins / options.games:.1%}", flush=True)


def as_json(anchors: weights.Weights) -> str:
    """A line for each table."""
    ends = np.cumsum([math.prod(shape) for shape in TABLES.values()])
    tables = zip(TABLES, np.split(anchors, ends[:-1], axis=1), strict=True)
    lines = (f'"{name}":{json.dumps(rows.tolist(), separators=",:")}' for name, rows in tables)
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    main()
