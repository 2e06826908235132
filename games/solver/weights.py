"""The features' weights, from `python -m tools.tuning`, and the network, from `tools.training`.

Tuned weights estimate how a game will end, so they are indifferent to a move that can as well be
made later. A search must also be drawn onwards, which a share of plain common sense does.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel.features import FEATURES, TABLES
from games.solver.kernel.inputs import INPUTS, SITUATION
from games.solver.kernel.layout import STAGES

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
HINT_URGE = (2, 0, 0, 0)
GLANCE_URGE = (3, 1, 1, 1)
SOLVER_URGE = (25, 5, 5, 5)
NO_URGE = (0, 0, 0, 0)

POINTS_PER_LOGIT = 200


@cache
def for_glances() -> Weights:
    return by_stage(tuned(), GLANCE_URGE)


@cache
def for_solver() -> Weights:
    return by_stage(tuned(), SOLVER_URGE)


@cache
def for_inputs(urge: tuple[int, ...]) -> Weights:
    """The weights, with a zero for each input that only the network reads."""
    return np.pad(by_stage(tuned(), urge), ((0, 0), (0, INPUTS - FEATURES)))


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


@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    """How a look ahead scores a position."""

    weights: Weights
    network: Weights


@cache
def for_hints() -> Evaluation:
    return evaluation_by(*_learnt(), HINT_URGE)


@cache
def for_chances() -> Evaluation:
    """Its scores estimate the result alone, and draw a search nowhere."""
    return evaluation_by(*_learnt(), NO_URGE)


def evaluation_by(network: Weights, offsets: Weights, urge: tuple[int, ...]) -> Evaluation:
    """`offsets` are points to add in each situation."""
    table = for_inputs(urge).copy()
    table[:, SITUATION:] += offsets  # every state has just one of these inputs
    return Evaluation(table, network)


@cache
def _learnt() -> tuple[Weights, Weights]:
    with np.load(NETWORK_FILE) as arrays:
        return arrays["network"].astype(np.int32), arrays["offsets"]
