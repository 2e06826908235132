"""The network of games.solver.kernel.network in real numbers, with its gradient."""

import numpy as np

from games.solver import weights
from games.solver.kernel import features, inputs, network
from games.solver.kernel.network import INPUT_BITS, KINDS
from games.solver.kernel.rows import WIDTH
from games.solver.kernel.tableau import STAGES
from games.solver.weights import POINTS_PER_LOGIT
from tools.training import sums

BATCH = 1024
_SUMS = KINDS * WIDTH
_SCALE = np.repeat(np.float32([1, 0.4, 0.25]), WIDTH)
_GRADIENT_UNIT = 2**18


def _along(length):
    """Neighbours on an axis share most of what they learn."""
    places = np.arange(length)
    near = np.exp(-(((places[:, None] - places) / max(length / 8, 0.5)) ** 2) / 2)
    return near / np.linalg.norm(near, axis=1, keepdims=True)


def _sharing():
    """For each input, its share of the rows that belong to the axes of its table."""
    shapes = [*features.TABLES.values(), *inputs.TABLES.values()]
    shares = np.zeros((inputs.INPUTS, sum(map(sum, shapes))), np.float32)
    first = axis = 0
    for shape in shapes:
        for length, places in zip(shape, np.indices(shape).reshape(len(shape), -1), strict=True):
            shares[first : first + len(places), axis : axis + length] = _along(length)[places]
            axis += length
        first += len(places)
    return shares


_SHARING = _sharing()
_BY_STAGE = np.c_[np.ones(STAGES), 0.5 * weights.BLEND / 3]
# For each situation: what it shares with its stage, and how a card to turn changes that.
_SITUATION_SHARING = np.float32(np.kron([[1, -0.5], [1, 0.5]], _BY_STAGE))


def untrained(chance):
    """It corrects nothing, so training starts from the features' play."""
    parts = _SITUATION_SHARING.shape[1]
    parameters = {
        "own": np.zeros((inputs.INPUTS, WIDTH)),
        "shared": chance.normal(0, 0.04, (_SHARING.shape[1], WIDTH)),
        "hidden": chance.normal(0, 0.08, (_SUMS, WIDTH)),
        "bias": np.zeros((parts, WIDTH)),
        "output": np.zeros((parts, _SUMS + WIDTH)),
        "offset": np.zeros((parts, 1)),
    }
    return {name: np.float32(values) for name, values in parameters.items()}


class Model:
    """For one set of parameters. `gradient` is for the states last given to `logits`."""

    _lists = np.empty((BATCH, inputs.SCRATCH), np.int64)

    def __init__(self, parameters):
        self.parameters = parameters
        table = 0.5 * parameters["own"] + _SHARING @ parameters["shared"]
        self.table = np.int32(np.rint(table * 2**INPUT_BITS))
        self.bias, self.output, self.offset = (
            _SITUATION_SHARING @ parameters[name] for name in ("bias", "output", "offset")
        )

    def logits(self, states):
        totals = np.zeros((len(states), _SUMS), np.int32)
        plain = weights.for_inputs(weights.NO_URGE)
        self._situations, scores = sums.forward(states, plain, self.table, self._lists, totals)
        scaled = np.float32(totals) * (_SCALE / 2**INPUT_BITS)
        hidden = np.maximum(scaled @ self.parameters["hidden"] + self.bias[self._situations], 0)
        self._last = np.concatenate([scaled, hidden], axis=1)
        correction = np.einsum("ij,ij->i", self._last, self.output[self._situations])
        return scores / POINTS_PER_LOGIT + correction + self.offset[self._situations, 0]

    def values(self, states):
        batches = (states[first : first + BATCH] for first in range(0, len(states), BATCH))
        return (1 + np.tanh(np.concatenate([*map(self.logits, batches)]) / 2)) / 2

    def gradient(self, slopes):
        slopes = np.float32(slopes)[:, None]
        shares = _SITUATION_SHARING[self._situations].T
        last = slopes * self.output[self._situations]
        hidden = last[:, _SUMS:] * (self._last[:, _SUMS:] > 0)
        totals = (last[:, :_SUMS] + hidden @ self.parameters["hidden"].T) * _SCALE
        table = np.zeros_like(self.table)
        sums.backward(self.table, self._lists, np.int32(totals * _GRADIENT_UNIT), table)
        table = np.float32(table) / _GRADIENT_UNIT
        return {
            "own": 0.5 * table,
            "shared": _SHARING.T @ table,
            "hidden": self._last[:, :_SUMS].T @ hidden,
            "bias": shares @ hidden,
            "output": shares @ (slopes * self._last),
            "offset": shares @ slopes,
        }

    def in_integers(self):
        """The kernel's table, and the points to add in each situation."""
        output = self.output * np.r_[_SCALE, np.ones(WIDTH)] * POINTS_PER_LOGIT
        table = [
            self.table,
            self.parameters["hidden"] * _SCALE[:, None] * 2**network.HIDDEN_BITS,
            self.bias * 2**INPUT_BITS,
            output.reshape(-1, WIDTH) * 2**network.OUTPUT_BITS,
        ]
        offsets = self.offset[:, 0] * POINTS_PER_LOGIT
        return np.int32(np.rint(np.concatenate(table))), np.int32(np.rint(offsets))
