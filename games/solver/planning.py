"""The best that can be done with the cards in sight, before the next row is dealt."""

from collections.abc import Collection

import numpy as np

from games.engine import Move, Position
from games.engine.rules import COLUMNS
from games.solver import weights
from games.solver.kernel import layout
from games.solver.packing import pack_state
from games.solver.tree import Style, Tree

PLAN_NODES = 400
ENDGAME_NODES = 3_000


def best_plan(position: Position) -> tuple[Move, ...]:
    """Moves to the best arrangement within reach. None at all means deal, or that nothing helps."""
    return glance(position, PLAN_NODES if position.stock else ENDGAME_NODES)


def glance(position: Position, nodes: int, overlooked: Collection[int] = ()) -> tuple[Move, ...]:
    """The best plan among so many positions that takes no card from the `overlooked` columns."""
    return _plan(position, Style(weights.for_hints(), move_cost=2, blind=True), nodes, overlooked)


def best_score(position: Position, nodes: int) -> float:
    """The score of the best plan: infinite if it wins, and minus that if nothing helps."""
    style = Style(weights.for_hints(), move_cost=2, blind=True)
    tree = Tree(pack_state(position, blind=True), (), style, nodes).grow()
    if tree.winner:
        return np.inf
    choices = np.arange(layout.ROOT, tree.size) if position.stock else _gains(tree)
    return float(tree.scores[choices].max()) if len(choices) else -np.inf


def shortest_plan(position: Position) -> tuple[Move, ...]:
    """The fewest moves that turn a card or send one home; none while there is a row to deal."""
    indifferent = np.zeros_like(weights.for_hints())
    return _plan(position, Style(indifferent, blind=True), ENDGAME_NODES)


def _plan(
    position: Position, style: Style, nodes: int, overlooked: Collection[int] = ()
) -> tuple[Move, ...]:
    tree = Tree(pack_state(position, blind=True), (), style, nodes).grow()
    if tree.winner:
        return tree.line_to(tree.winner)
    choices = np.arange(layout.ROOT, tree.size) if position.stock else _gains(tree)
    if overlooked:
        choices = choices[tree.reached_without(overlooked)[choices]]
    return tree.line_to(int(choices[tree.scores[choices].argmax()])) if len(choices) else ()


def _gains(tree: Tree) -> np.ndarray:
    """Which nodes have sent a card home or uncovered an unseen one."""
    states = tree.states[layout.ROOT :]
    ends = states[:, layout.STARTS + 1 : layout.STARTS + 1 + COLUMNS]
    turned = (np.take_along_axis(states, ends - 1, axis=1) == layout.UNSEEN) & (ends > layout.RUNS)
    sent_home = states[:, : layout.STOCK] != states[0, : layout.STOCK]
    return np.flatnonzero(sent_home.any(axis=1) | turned.any(axis=1)) + layout.ROOT
