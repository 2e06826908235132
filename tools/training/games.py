"""Self-play, which also tries rival plans against the same hidden cards."""

from typing import NamedTuple

import numpy as np
from numba import njit

from games.engine.cards import DECK_SIZE, KING
from games.engine.rules import COLUMNS, FOUNDATIONS
from games.solver.compiler import register_kernel
from games.solver.kernel.search import ROOT
from games.solver.kernel.tableau import DEAL, SEQUENCES, STARTS, STOCK, STRIDE, UNSEEN, play
from games.solver.packing import pack_card, pack_state, pack_stock
from games.solver.tree import Outlook

register_kernel()

PLANS = 4
"""At a sampled decision: the chosen plan, and its rivals."""
_TEMPERATURES = np.array([[15], [35], [70]])
"""For each rival, about how many points worse than the best it may look."""
UNFINISHED = -1


class Step(NamedTuple):
    """From where one plan ends to where the next does."""

    state: np.ndarray
    following: np.ndarray
    reward: float
    """UNFINISHED, unless the next plan wins or there is none."""


@njit(cache=True)
def revealed(state, face_down, stock):
    """The state after its uncovered cards are turned or, if there are none, after a deal."""
    states, turned = np.concatenate((state, state)), False
    for column in range(COLUMNS):
        start, end = state[STARTS + column], state[STARTS + column + 1]
        if end > start and state[end - 1] == UNSEEN:
            states[STRIDE + end - 1] = face_down[column, end - start - 1]
            turned = True
    if state[STOCK] and not turned:
        play(states, 0, DEAL, stock, STRIDE)
    return states[STRIDE:]


def reward(state):
    """A win counts for most, but cards home are the score of the other games."""
    share = (state[:FOUNDATIONS].sum() + KING * state[SEQUENCES]) / DECK_SIZE
    return 1.0 if share == 1 else 0.15 * share**2


def self_play(position, evaluation, effort, chance, sampled):
    """A game's steps. Each is a list of one, or of PLANS if its decision was `sampled`."""
    stock = np.array(pack_stock(position.stock, position.rules), np.int16)
    face_down = np.zeros((COLUMNS, COLUMNS), np.int16)
    for cards, column in zip(face_down, position.columns, strict=True):
        cards[: len(column.down)] = [pack_card(card, position.rules) for card in column.down]

    def step_from(state):
        start = revealed(state, face_down, stock)
        outlook = Outlook(start, evaluation, effort.at(-(-int(start[STOCK]) // COLUMNS)))
        end = outlook.states[outlook.best or ROOT].copy()
        result = UNFINISHED if outlook.best and not outlook.wins else reward(end)
        return Step(state.copy(), end, result), outlook

    steps = []
    outlook = Outlook(pack_state(position, blind=True), evaluation, effort.early)
    while outlook.best and not outlook.wins:
        plans = [outlook.best]
        if len(outlook.scores) > ROOT + PLANS and chance.random() < sampled(outlook):
            scores = outlook.scores[ROOT:]
            for appeal in scores + _TEMPERATURES * chance.gumbel(size=(PLANS - 1, len(scores))):
                appeal[np.subtract(plans, ROOT)] = -np.inf
                plans.append(ROOT + appeal.argmax())
        tried = [step_from(outlook.states[plan]) for plan in plans]
        steps.append([step for step, _ in tried])
        outlook = tried[0][1]
    return steps
