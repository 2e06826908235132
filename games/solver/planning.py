"""The best that can be done with the cards in sight, before the next row is dealt."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from games.engine import Position
from games.engine.moves import Line
from games.engine.rules import COLUMNS
from games.solver import weights
from games.solver.kernel import search, tableau
from games.solver.packing import pack_state
from games.solver.tree import Outlook, Style, Tree


class Effort(NamedTuple):
    """How many positions to look at after the best so far."""

    early: int
    last_row: int
    endgame: int

    def at(self, rows_left: int) -> int:
        return (self.endgame, self.last_row, self.early)[min(rows_left, 2)]


# Before the last row, a longer look costs the most and gains nothing that can be measured.
USUAL = Effort(early=3_500, last_row=2_000, endgame=3_000)
DEEP = Effort(early=6_000, last_row=4_000, endgame=10_000)
CHANCE = Effort(early=300, last_row=400, endgame=750)
PLAY_OUT = Effort(early=100, last_row=100, endgame=300)
_MOST_IN_ALL = 2  # times the effort
_FIRST_LOOK = 100
_NEARLY_WON = 3 * weights.POINTS_PER_LOGIT
_SHORTEST_NODES = 3_000


def best_plan(position: Position, effort: Effort) -> Line:
    """Moves to the best arrangement within reach. None at all means deal, or that nothing helps."""
    outlook = look_ahead(position, effort)
    return outlook.line_to(outlook.best)


def look_ahead(position: Position, effort: Effort) -> Outlook:
    state, guide = pack_state(position, blind=True), weights.learnt(weights.HINT_URGE)
    if not position.stock:
        # A third of a won game's moves only clear the table, and need no long search.
        first = Outlook(state, guide, _FIRST_LOOK)
        if first.wins or (first.best and first.scores[first.best] > _NEARLY_WON):
            return first
    patience = effort.at(position.rows_left)
    return Outlook(state, guide, _MOST_IN_ALL * patience, patience)


def glance(position: Position, nodes: int, overlooked: Collection[int] = ()) -> Line:
    """The best plan by the features alone that takes no card from the `overlooked` columns."""
    style = Style(weights.for_features(weights.GLANCE_URGE), move_cost=2, blind=True)
    return plan_by(position, style, nodes, overlooked)


def shortest_plan(position: Position) -> Line:
    """The fewest moves that turn a card or send one home; none while there is a row to deal."""
    indifferent = np.zeros_like(weights.for_features(weights.NO_URGE))
    return plan_by(position, Style(indifferent, blind=True), _SHORTEST_NODES)


def plan_by(position: Position, style: Style, nodes: int, overlooked: Collection[int] = ()) -> Line:
    tree = Tree(position, style, nodes).grow()
    if tree.winner:
        return tree.line_to(tree.winner)
    choices = np.arange(search.ROOT, tree.size) if position.stock else _gains(tree)
    if overlooked:
        choices = choices[tree.reached_without(overlooked)[choices]]
    return tree.line_to(int(choices[tree.scores[choices].argmax()])) if len(choices) else ()


def _gains(tree: Tree) -> np.ndarray:
    """Which nodes have sent a card home or uncovered an unseen one."""
    states = tree.states[search.ROOT :]
    ends = states[:, tableau.STARTS + 1 : tableau.STARTS + 1 + COLUMNS]
    turned = (np.take_along_axis(states, ends - 1, axis=1) == tableau.UNSEEN) & (
        ends > tableau.RUNS
    )
    sent_home = states[:, : tableau.STOCK] != states[0, : tableau.STOCK]
    return np.flatnonzero(sent_home.any(axis=1) | turned.any(axis=1)) + search.ROOT
