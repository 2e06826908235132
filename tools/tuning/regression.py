"""Turns the samples of self-play into weights, with a prior that keeps the tables smooth."""

from functools import reduce

import numpy as np

from games.solver.kernel.features import FEATURES, TABLES
from games.solver.kernel.tableau import STAGES
from games.solver.weights import ANCHORS, BLEND, POINTS_PER_LOGIT, common_sense

SHARES = BLEND / 3

# Before the last row, samples are estimates, which vary far less than wins and losses do.
_PRECISION = np.array([1, 1, *[5] * (STAGES - 2)])
_ANCHOR_CORRELATION = [
    [1.0, 0.7, 0.6, 0.5],
    [0.7, 1.0, 0.85, 0.7],
    [0.6, 0.85, 1.0, 0.85],
    [0.5, 0.7, 0.85, 1.0],
]
# Tables that a position uses once or twice, not once for each run, can have larger weights.
_SPREAD = {"unseen": 3, "column": 3, "spaces": 3, "takers": 3, "height": 4, "sequences": 10}


def _along_axis(length):
    """Weights are alike, neighbours more so, but the ends (Ace, King, on top) may stand apart."""
    places = np.arange(length)
    near = np.exp(-(((places[:, None] - places) / max(length / 4, 1)) ** 2) / 2)
    ends = np.isin(places, (0, 1, length - 1))
    return 1 + 0.3 * near + np.diag(0.01 + 0.15 * ends)


def _prior_precision():
    precision, start = np.zeros((FEATURES, FEATURES)), 0
    for name, shape in TABLES.items():
        covariance = reduce(np.kron, map(_along_axis, shape))
        covariance *= (10 * _SPREAD.get(name, 1) / POINTS_PER_LOGIT) ** 2
        cells = slice(start, start := start + len(covariance))
        precision[cells, cells] = np.linalg.inv(covariance)
    return np.kron(np.linalg.inv(_ANCHOR_CORRELATION), precision)


class Regression:
    """For each stage, the sums of a least-squares problem."""

    def __init__(self):
        self.curvature = np.zeros((STAGES, FEATURES, FEATURES), np.float32)
        self.slope = np.zeros((STAGES, FEATURES))
        self._prior = _prior_precision()
        # Each stage has a free constant, added to the one table that every position uses once.
        once = np.concatenate([np.full(np.prod(s), n == "takers") for n, s in TABLES.items()])
        for constant in np.kron(np.eye(len(ANCHORS)), once):
            pull = self._prior @ constant
            self._prior -= np.outer(pull, pull) / (constant @ pull + 0.01)

    def forget(self, kept):
        self.curvature *= kept
        self.slope *= kept

    def solve(self):
        """The anchors' weights, in logits."""
        system = self._prior.copy()
        blocks = system.reshape(len(ANCHORS), FEATURES, len(ANCHORS), FEATURES)
        for shares, precision, lower in zip(SHARES, _PRECISION, self.curvature, strict=True):
            full = precision * (lower + np.tril(lower, -1).T)
            for first in np.flatnonzero(shares):
                for second in np.flatnonzero(shares):
                    blocks[first, :, second] += shares[first] * shares[second] * full
        expected = np.tile(common_sense() / POINTS_PER_LOGIT, len(ANCHORS))
        pull = self._prior @ expected + (SHARES.T * _PRECISION @ self.slope).ravel()
        return np.linalg.solve(system, pull).reshape(-1, FEATURES)
