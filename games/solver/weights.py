"""The tuned weights of the evaluation, kept in tuned/ and written by benchmarks/tune.py."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel.features import TABLES
from games.solver.kernel.layout import STAGES

Weights = NDArray[np.int32]
"""For each number of rows left, a weight for each feature."""

DIRECTORY = Path(__file__).with_name("tuned")
ANCHORS = (0, 1, 4, 7)
"""The numbers of rows left that have weights of their own. The rest lie on a line between."""

BLEND = (
    np.array([np.interp(range(STAGES), ANCHORS, row) * 3 for row in np.eye(len(ANCHORS))])
    .T.round()
    .astype(np.int32)
)
"""Thirds of each anchor in each stage: whole numbers, so that every machine agrees."""


def blend(anchors: NDArray[np.int32]) -> Weights:
    return (BLEND @ anchors // 3).astype(np.int32)


@cache
def load(name: str) -> Weights:
    tables = json.loads((DIRECTORY / f"{name}.json").read_text(encoding="utf-8"))
    return blend(np.concatenate([tables[table] for table in TABLES], axis=1))
