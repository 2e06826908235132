"""Fits the evaluation, as the logit of a game's reward, to the results of self-play.

Fitting results alone teaches what good games look like, not what makes them good. So most of the
weight goes to contrasts: two aims from one position, each played on with the same hidden cards.
"""

import numpy as np
from numba import njit

from games.engine.rules import COLUMNS
from games.solver.kernel.features import FEATURES, FOUND, SCRATCH, list_features
from games.solver.kernel.tableau import STOCK
from tools.tuning.self_play import follow, plan, reward, turns_a_card

RIVALS = 3
RESULT_WEIGHT = 0.3


@njit
def assess(state, values):
    """A state's stage, how often it has each feature, and its expected reward."""
    scratch, counts = np.empty(SCRATCH, np.int64), np.zeros(FEATURES, np.float32)
    stage, logit = (state[STOCK] + COLUMNS - 1) // COLUMNS, 0.0
    for feature in scratch[FOUND : list_features(state, 0, scratch)]:
        counts[feature] += 1
        logit += values[stage, feature]
    return stage, counts, 1 / (1 + np.exp(-logit))


@njit
def outlook(game, until, weights, values, budget):
    """The expected reward after playing on until a deal is due from `until` cards or fewer."""
    while True:
        states, nodes, _, best = plan(game, weights, budget)
        if best == 0:
            return reward(game)
        if 0 < game[STOCK] <= until and not turns_a_card(states[best]):
            return assess(states[best], values)[2]
        game = follow(game, nodes, best, True)


@njit
def add_sample(counts, values, weight, error, curvature, slope):
    """One term of a Gauss-Newton step from `values`. Only the lower triangle is kept."""
    present = np.flatnonzero(counts)
    logit = 0.0
    for row in present:
        logit += values[row] * counts[row]
    for place, row in enumerate(present):
        slope[row] += counts[row] * (weight * logit + error)
        for column in present[: place + 1]:
            curvature[row, column] += weight * counts[row] * counts[column]


@njit
def learn_from(game, weights, values, budget, curvature, slope):
    """Play one game, sampling its decisions on the way, and give its reward."""
    while True:
        states, nodes, aims, best = plan(game, weights, budget)
        if best == 0:
            return reward(game)
        stage, counts, hope = assess(states[best], values)
        if np.random.random() < (0.25 if stage == 0 or turns_a_card(states[best]) else 0.75):
            until = game[STOCK] - COLUMNS
            result = outlook(follow(game, nodes, best, False), until, weights, values, budget)
            sums = curvature[stage], slope[stage]
            weight = RESULT_WEIGHT * max(hope * (1 - hope), 0.02)
            add_sample(counts, values[stage], weight, RESULT_WEIGHT * (result - hope), *sums)
            for _ in range(min(RIVALS, len(aims) - 1)):
                rival = aims[np.random.randint(len(aims))]
                _, rival_counts, rival_hope = assess(states[rival], values)
                other = outlook(follow(game, nodes, rival, False), until, weights, values, budget)
                mean = (hope + rival_hope) / 2
                weight, error = max(mean * (1 - mean), 0.02), other - result - rival_hope + hope
                add_sample(rival_counts - counts, values[stage], weight, error, *sums)
        game = follow(game, nodes, best, True)
