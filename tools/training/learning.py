"""Temporal-difference learning, with most of the weight on contrasts between rival plans.

Results alone teach what good games look like, not what makes them good. Rivals that meet the same
hidden cards share their luck, so the difference between them is far less noisy than either.
"""

import numpy as np

from games.engine.rules import COLUMNS
from games.solver.kernel.tableau import STOCK, STRIDE
from tools.training.games import PLANS, UNFINISHED
from tools.training.model import BATCH, Model

_LAMBDA = 0.7
_LEVEL_WEIGHT = 0.1
# By rows left. An early row settles less than a late one, so its contrasts are less noisy.
_PRECISION = np.array([0.8, 0.7, 0.9, 1.3, 1.5, 1.6, 1.6, 1.6])
_ROUNDS_IN_A_BATCH = 4

DECISION = np.dtype(
    [
        # The first three hold a step for each plan, the chosen one first.
        ("states", np.int16, (PLANS, STRIDE)),
        ("following", np.int16, (PLANS, STRIDE)),
        ("rewards", np.float32, PLANS),
        # This is a blend of the values later in the chosen plan's game.
        ("returns", np.float32),
    ]
)


def _targets(model, following, rewards):
    return np.where(rewards == UNFINISHED, model.values(following), rewards)


def decisions_of(games, model):
    played = [tried[0] for steps in games for tried in steps]
    rewards = np.array([step.reward for step in played])
    returns = _targets(model, np.array([step.following for step in played]), rewards)
    for index in np.flatnonzero(rewards == UNFINISHED)[::-1]:
        returns[index] += _LAMBDA * (returns[index + 1] - returns[index])
    everything = (tried for steps in games for tried in steps)
    sampled = [
        (*zip(*tried, strict=True), blend)
        for tried, blend in zip(everything, returns, strict=True)
        if len(tried) == PLANS
    ]
    return np.array(sampled, DECISION)


def errors(model, decisions, teacher):
    """Give the error of each plan against its rivals, and of each chosen plan's own value."""
    states, following = (decisions[name].reshape(-1, STRIDE) for name in ("states", "following"))
    targets = _targets(teacher, following, decisions["rewards"].ravel())
    values = model.values(states).reshape(-1, PLANS)
    misses = values - targets.reshape(-1, PLANS)
    return misses - misses.mean(axis=1, keepdims=True), values[:, 0] - decisions["returns"]


def _batch(rounds, chance):
    chosen = (rounds[each] for each in chance.integers(len(rounds), size=_ROUNDS_IN_A_BATCH))
    size = BATCH // PLANS // _ROUNDS_IN_A_BATCH
    return np.concatenate([each[chance.integers(len(each), size=size)] for each in chosen])


class Learner:
    """Adam with weight decay. `average` follows the parameters slowly, and is what plays."""

    def __init__(self, parameters, decay=0.08, memory=500):
        self.parameters, self.decay, self.memory = parameters, decay, memory
        self.average = {name: values.copy() for name, values in parameters.items()}
        self._mean = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._square = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._steps = 0

    def snapshot(self):
        return {name: values.copy() for name, values in self.average.items()}

    def study(self, rounds, batches, rate, chance):
        for number in range(batches):
            if number % 20 == 0:
                teacher = Model(self.average)
            model = Model(self.parameters)
            batch = _batch(rounds, chance)
            contrasts, levels = errors(model, batch, teacher)
            precision = _PRECISION[-(-batch["states"][:, :1, STOCK] // COLUMNS)]
            slopes = precision * contrasts + _LEVEL_WEIGHT * levels[:, None]
            self._step(model.gradient(slopes.ravel()), rate)

    def _step(self, gradient, rate):
        self._steps += 1
        for name, values in self.parameters.items():
            mean, square = self._mean[name], self._square[name]
            mean += 0.1 * (gradient[name] - mean)
            square += max(0.005, 1 / self._steps) * (gradient[name] ** 2 - square)
            # The floor keeps a rare input from taking long steps on little evidence.
            step = mean / np.sqrt(square + 0.02 * square.mean() + 1e-12)
            values -= rate * (step + self.decay * values)
            self.average[name] += (values - self.average[name]) / min(self.memory, self._steps)
