"""The hints' network: learnt by `python -m tools.training`, and kept in network.npz."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.solver import weights
from games.solver.kernel.inputs import SITUATION
from games.solver.weights import Weights

FILE = Path(__file__).with_name("network.npz")

URGE = (2, 0, 0, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    """How a look ahead scores a position, and chooses the next move to try."""

    weights: Weights
    network: Weights
    move_cost: int = 3
    curiosity: int = 30
    boredom: int = 25


@cache
def for_hints() -> Evaluation:
    return evaluation_by(*_learnt(), URGE)


@cache
def for_chances() -> Evaluation:
    """Its scores estimate the result alone, and draw a search nowhere."""
    return evaluation_by(*_learnt(), weights.NO_URGE)


def evaluation_by(network: Weights, offsets: Weights, urge: tuple[int, ...]) -> Evaluation:
    """`offsets` are points to add in each situation."""
    table = weights.for_inputs(urge).copy()
    table[:, SITUATION:] += offsets  # every state has just one of these inputs
    return Evaluation(table, network)


@cache
def _learnt() -> tuple[Weights, Weights]:
    with np.load(FILE) as arrays:
        return arrays["network"].astype(np.int32), arrays["offsets"]
