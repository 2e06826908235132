"""Temporal-difference learning, with most of the weight on contrasts between rival plans.

Results alone teach what good games look like, not what makes them good. Rivals that meet the same
hidden cards share their luck, so the difference between them is far less noisy than either.
"""

from typing import NamedTuple

import numpy as np

from games.engine.rules import COLUMNS
from games.solver.kernel.tableau import STOCK
from tools.training.games import PLANS, UNFINISHED
from tools.training.model import BATCH, Model

_LAMBDA = 0.7
_LEVEL_WEIGHT = 0.1
# By rows left. An early row settles less than a late one, so its contrasts are less noisy.
_PRECISION = np.array([0.8, 0.7, 0.9, 1.3, 1.5, 1.6, 1.6, 1.6])


class Decisions(NamedTuple):
    """The first three hold PLANS steps for each decision, the chosen one first."""

    states: np.ndarray
    following: np.ndarray
    rewards: np.ndarray
    returns: np.ndarray
    """Of the chosen plan: a blend of the values later in its game."""

    def pick(self, which):
        return Decisions(*(field[which] for field in self))


def _targets(model, following, rewards):
    return np.where(rewards == UNFINISHED, model.values(following), rewards)


def decisions_of(games, model):
    played = [tried[0] for steps in games for tried in steps]
    rewards = np.array([step.reward for step in played])
    returns = _targets(model, np.array([step.following for step in played]), rewards)
    for index in np.flatnonzero(rewards == UNFINISHED)[::-1]:
        returns[index] += _LAMBDA * (returns[index + 1] - returns[index])
    everything = [tried for steps in games for tried in steps]
    sampled = [tried for tried in everything if len(tried) == PLANS]
    fields = (
        np.array([[step[field] for step in tried] for tried in sampled]) for field in range(3)
    )
    return Decisions(*fields, returns[[len(tried) == PLANS for tried in everything]])


def errors(model, decisions, teacher):
    """Of each plan against its rivals, and of each chosen plan's own value."""
    count = len(decisions.returns) * PLANS
    targets = _targets(teacher, decisions.following.reshape(count, -1), decisions.rewards.ravel())
    values = model.values(decisions.states.reshape(count, -1)).reshape(-1, PLANS)
    misses = values - targets.reshape(-1, PLANS)
    return misses - misses.mean(axis=1, keepdims=True), values[:, 0] - decisions.returns


class Learner:
    """Adam with weight decay. `average` follows the parameters slowly, and is what plays."""

    def __init__(self, parameters, decay=0.15, memory=200):
        self.parameters, self.decay, self.memory = parameters, decay, memory
        self.average = {name: values.copy() for name, values in parameters.items()}
        self._mean = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._square = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._steps = 0

    def study(self, decisions, batches, rate, chance):
        for number in range(batches):
            if number % 20 == 0:
                teacher = Model(self.average)
            model = Model(self.parameters)
            batch = decisions.pick(chance.integers(len(decisions.returns), size=BATCH // PLANS))
            contrasts, levels = errors(model, batch, teacher)
            precision = _PRECISION[-(-batch.states[:, :1, STOCK] // COLUMNS)]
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
