"""Train the hints' network from nothing by self-play, and save it: `python -m tools.training`.

Every round is kept in a folder, so the same command takes up a run that was stopped. Afterwards,
raise games.solver.VERSION, and run `tools.fit_chances` and `tools.bundle_deals`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from games.engine import CLASSIC, STANDARD, Position
from games.solver import weights
from games.solver.planning import Effort
from games.solver.weights import POINTS_PER_LOGIT
from tools.training.checkpoints import Checkpoints
from tools.training.games import self_play
from tools.training.learning import Learner, decisions_of
from tools.training.model import Model, untrained

TRAINING_DEALS = 10**6, 10**12  # Lower numbers are kept for measuring.
PROFILES = STANDARD, STANDARD, STANDARD, CLASSIC
NODES = Effort(early=110, last_row=300, endgame=450)
RATES = 0.002, 0.0002  # These are for the first round and the last.
GAMES_IN_A_TASK = 50


def worth_sampling(outlook):
    """There is most to learn while the result is in doubt."""
    doubt = 1 / np.cosh(outlook.scores[outlook.best] / POINTS_PER_LOGIT / 2)
    return 0.9 * doubt


def play(parameters, chance):
    """Play one task's games, and give their decisions and the number won."""
    model = Model(parameters)
    guide = weights.evaluation_by(*model.in_integers(), weights.HINT_URGE)
    starts = (
        Position.deal(int(deal), PROFILES[deal % len(PROFILES)])
        for deal in chance.integers(*TRAINING_DEALS, GAMES_IN_A_TASK)
    )
    games = [self_play(start, guide, NODES, chance, worth_sampling) for start in starts]
    return decisions_of(games, model), sum(steps[-1][0].reward == 1 for steps in games)


def train(options, players):
    saved = Checkpoints(options.folder)
    done, learner = saved.latest() or (0, Learner(untrained(np.random.default_rng(options.seed))))
    for number, rate in list(enumerate(np.geomspace(*RATES, options.rounds), 1))[done:]:
        chance = np.random.default_rng([options.seed, number])
        # The next games are played while the earlier ones are studied.
        playing = players.map(partial(play, learner.snapshot()), chance.spawn(options.tasks))
        if known := saved.decisions(number - 1):
            learner.study(known, options.tasks * GAMES_IN_A_TASK, float(rate), chance)
        decisions, wins = zip(*playing, strict=True)
        saved.add(number, np.concatenate(decisions), learner)
        print(f"Round {number}: won {np.mean(wins) / GAMES_IN_A_TASK:.1%}", flush=True)
    return learner


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("--rounds", type=int, default=145, help="of play and study (%(default)s)")
    parser.add_argument(
        "--tasks", type=int, default=20, help=f"of {GAMES_IN_A_TASK} games, a round (%(default)s)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=".training", help="default: %(default)s")
    parser.add_argument(
        "--output", type=Path, default=weights.NETWORK_FILE, help="default: the site's"
    )
    options = parser.parse_args(arguments)
    with ProcessPoolExecutor() as players:
        network, offsets = Model(train(options, players).average).in_integers()
    np.savez_compressed(options.output, network=np.int16(network), offsets=offsets)


if __name__ == "__main__":
    main()
