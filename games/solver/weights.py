"""The features' weights, from `python -m tools.tuning`, and the network, from `tools.training`.

Tuned weights estimate how a game will end, so they are indifferent to a move that can as well be
made later. A search must also be drawn onwards, which a share of plain common sense does.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel.features import FEATURES, TABLES
from games.solver.kernel.inputs import INPUTS, SITUATION
from games.solver.kernel.tableau import STAGES

Weights = NDArray[np.int32]
"""A row of weights, one for each feature, for each stage or each anchor."""

FILE = Path(__file__).with_suffix(".json")
NETWORK_FILE = FILE.with_name("network.npz")

ANCHORS = (0, 1, 4, 7)
"""The numbers of rows left that have weights of their own. The rest lie on lines between."""

_SHARES = np.array([np.interp(range(STAGES), ANCHORS, row) for row in np.eye(len(ANCHORS))])
BLEND = (3 * _SHARES.T).round().astype(np.int32)
"""Thirds of each anchor in each stage: whole numbers, so that every machine agrees."""

# Tenths of common sense at each anchor.
HINT_URGE = (1, 0, 0, 0)
GLANCE_URGE = (3, 1, 1, 1)
SOLVER_URGE = (25, 5, 5, 5)
NO_URGE = (0, 0, 0, 0)

POINTS_PER_LOGIT = 200


@cache
def for_features(urge: tuple[int, ...]) -> Weights:
    return by_stage(tuned(), urge)


def for_inputs(urge: tuple[int, ...]) -> Weights:
    """The weights, with a zero for each input that only the network reads."""
    return np.pad(for_features(urge), ((0, 0), (0, INPUTS - FEATURES)))


def by_stage(anchors: Weights, urge: Sequence[int]) -> Weights:
    return (BLEND @ (10 * anchors + np.outer(urge, common_sense())) // 30).astype(np.int32)


def tuned() -> Weights:
    tables = json.loads(FILE.read_text(encoding="utf-8"))
    return np.concatenate([tables[name] for name in TABLES], axis=1, dtype=np.int32)


def common_sense() -> Weights:
    """Few runs, few unseen cards, Kings at the foot, no high card on a low one, cards home."""
    tables = {name: np.zeros(shape, np.int32) for name, shape in TABLES.items()}
    tables["run"][0], tables["run"][1] = -40, -20
    tables["run"][0, -1], tables["run"][1, -1] = -64, 0
    tables["block"][0, 2:], tables["block"][1, 2:] = -6, -16
    tables["unseen"][:] = -52 * np.arange(len(tables["unseen"]))[:, None]
    tables["unseen"][:, 0] += 12
    tables["height"][:] = 4 * np.arange(tables["height"].shape[1])
    tables["sequences"][:] = [0, -60, -120]
    return np.concatenate([table.ravel() for table in tables.values()])


class Evaluation(NamedTuple):
    """How a look ahead scores a position."""

    weights: Weights
    network: Weights


@cache
def learnt(urge: tuple[int, ...]) -> Evaluation:
    """The shipped network. With NO_URGE, its scores estimate the result alone."""
    with np.load(NETWORK_FILE) as arrays:
        return evaluation_by(arrays["network"].astype(np.int32), arrays["offsets"], urge)


def evaluation_by(network: Weights, offsets: Weights, urge: tuple[int, ...]) -> Evaluation:
    """`offsets` are points to add in each situation."""
    table = for_inputs(urge)
    table[:, SITUATION:] += offsets  # every state has just one of these inputs
    return Evaluation(table, network)
