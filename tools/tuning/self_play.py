"""Games of planning, turning and dealing, compiled so that each takes milliseconds.

A game is one array: the true state, room for the next, how many cards are hidden at the foot of
each column, and the stock.
"""

import numpy as np
from numba import njit

from games.engine.cards import DECK_SIZE, KING
from games.engine.rules import COLUMNS, FOUNDATIONS
from games.solver.compiler import register_kernel
from games.solver.kernel import features, search, tableau
from games.solver.kernel.search import NODE, ROOT
from games.solver.kernel.tableau import DEAL, RUNS, STARTS, STOCK, STRIDE, UNSEEN, play
from games.solver.packing import pack_state, pack_stock

register_kernel()
advance = njit(search.advance, _nrt=False, error_model="numpy")

HIDDEN = 2 * STRIDE
TO_DEAL = HIDDEN + COLUMNS
ENDGAME_FACTOR = 2


def new_game(position):
    game = np.zeros(TO_DEAL + len(position.stock), np.int16)
    state = pack_state(position)
    game[: len(state)] = state
    game[HIDDEN:TO_DEAL] = [len(column.down) for column in position.columns]
    game[TO_DEAL:] = pack_stock(position.stock, position.rules)
    return game


@njit
def plan(game, weights, budget):
    """Search as games.solver.planning does: the tree, the nodes worth aiming for, and the best."""
    budget *= 1 if game[STOCK] else ENDGAME_FACTOR
    states = np.empty((budget + tableau.MOST_MOVES, STRIDE), np.int16)
    nodes = np.zeros((budget + tableau.MOST_MOVES, NODE), np.int32)
    root = states[ROOT]
    for index in range(STRIDE):
        root[index] = game[index]
    for column in range(COLUMNS):
        root[root[STARTS + column] : root[STARTS + column] + game[HIDDEN + column]] = UNSEEN
    seen = np.zeros(1 << int(np.log2(len(states)) + 2), np.int32)
    control = np.zeros(search.CONTROL, np.int64)
    control[search.SIZE] = ROOT
    control[search.BLIND] = control[search.TURN] = 1
    control[search.MOVE_COST] = 2
    control[search.SLOT_MASK] = len(seen) - 1
    moves, scratch = np.zeros(tableau.MOST_MOVES, np.int64), np.empty(features.SCRATCH, np.int64)
    buffers = states.ravel(), nodes.ravel(), seen, control, game, weights, moves, scratch
    winner = advance(*buffers, budget)
    won = winner > ROOT
    best, aims = winner if won else 0, []
    for node in range(ROOT, control[search.SIZE]):
        state = states[node]
        if game[STOCK] or cards_home(state) > cards_home(root) or turns_a_card(state):
            aims.append(node)
            if not won and (best == 0 or nodes[node, search.SCORE] > nodes[best, search.SCORE]):
                best = node
    return states, nodes, aims, best


@njit
def cards_home(state):
    return state[:FOUNDATIONS].sum() + KING * state[tableau.SEQUENCES]


@njit
def turns_a_card(state):
    for end in state[STARTS + 1 : STARTS + 1 + COLUMNS]:
        if end > RUNS and state[end - 1] == UNSEEN:
            return True
    return False


@njit
def follow(game, nodes, node, pause):
    """The game after the moves to `node`, and a deal if they turn no card.

    With `pause`, it stops at the first card turned.
    """
    game, line, turned = game.copy(), [], False
    while node != ROOT:
        line.append(nodes[node, search.MOVE])
        node = nodes[node, search.PARENT]
    for move in line[::-1]:
        make(game, move)
        source = move >> tableau.SOURCE_SHIFT
        if 0 < game[HIDDEN + source] == game[STARTS + source + 1] - game[STARTS + source]:
            game[HIDDEN + source] -= 1
            turned = True
            if pause:
                break
    if game[STOCK] and not turned:
        make(game, DEAL)
    return game


@njit
def make(game, move):
    play(game, 0, np.int64(move), game[TO_DEAL:], STRIDE)
    for index in range(STRIDE):
        game[index] = game[STRIDE + index]


@njit
def reward(state):
    """A win counts for most, but cards home are the score of the other games."""
    share = cards_home(state) / DECK_SIZE
    return 1.0 if share == 1 else 0.3 * share**2
