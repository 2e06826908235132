"""Train the hints' network from nothing by self-play, and save it: `python -m tools.training`.

Afterwards, raise games.solver.VERSION, and run `tools.fit_chances` and `tools.bundle_deals`.
"""

import argparse
from pathlib import Path

import numpy as np

from games.engine import CLASSIC, STANDARD, Position
from games.solver import weights
from games.solver.weights import POINTS_PER_LOGIT
from tools.training.games import self_play
from tools.training.learning import Decisions, Learner, decisions_of
from tools.training.model import Model, untrained

TRAINING_DEALS = 10**6, 10**12  # lower numbers are kept for measuring
PROFILES = STANDARD, STANDARD, STANDARD, CLASSIC
NODES = 110
REMEMBERED = 250_000  # decisions
RATES = 0.002, 0.0005  # in the first round and the last


def worth_sampling(outlook):
    """There is most to learn while the result is in doubt."""
    doubt = 1 / np.cosh(outlook.scores[outlook.best] / POINTS_PER_LOGIT / 2)
    return 0.9 * doubt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="of play and study (default 40)")
    parser.add_argument("--games", type=int, default=500, help="in each round (default 500)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--output", type=Path, default=weights.NETWORK_FILE, help="default: the site's"
    )
    options = parser.parse_args()
    chance = np.random.default_rng(options.seed)
    learner, known = Learner(untrained(chance)), None
    for number, rate in enumerate(np.geomspace(*RATES, options.rounds), 1):
        model = Model(learner.average)
        guide = weights.evaluation_by(*model.in_integers(), weights.HINT_URGE)
        starts = (
            Position.deal(int(deal), PROFILES[deal % len(PROFILES)])
            for deal in chance.integers(*TRAINING_DEALS, options.games)
        )
        games = [self_play(start, guide, NODES, chance, worth_sampling) for start in starts]
        fresh = decisions_of(games, model)
        known = Decisions(*map(np.concatenate, zip(known, fresh, strict=True))) if known else fresh
        known = known.pick(slice(-REMEMBERED, None))
        learner.study(known, options.games // 2, float(rate), chance)
        network, offsets = Model(learner.average).in_integers()
        np.savez_compressed(options.output, network=np.int16(network), offsets=offsets)
        wins = sum(steps[-1][0].reward == 1 for steps in games)
        print(f"Round {number}: won {wins / options.games:.1%}", flush=True)


if __name__ == "__main__":
    main()
