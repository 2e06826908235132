"""How promising a position looks to the hints, from the cards in sight."""

from games.engine import Position
from games.solver import weights
from games.solver.kernel import layout
from games.solver.packing import pack_state
from games.solver.tree import Style, Tree


def prospects(position: Position, nodes: int) -> float:
    """The score of the best arrangement among so many. Only differences mean anything."""
    style = Style(weights.for_hints(), move_cost=2, blind=True)
    tree = Tree(pack_state(position, blind=True), (), style, nodes).grow()
    return float(tree.scores[layout.ROOT : tree.size].max())
