"""How often the hints would win from here, over the possible orders of the unseen cards.

The network values the best plan in sight. That is the chance of its own quick play, so a fit for
each number of rows left turns it into the hints': `python -m tools.fit_chances`.
"""

import json
import math
from functools import cache
from pathlib import Path

from games.engine import CLASSIC, STANDARD, Position, Rules, View, rules_named
from games.solver.counting import missing_ace
from games.solver.profiles import is_classic, require_supported
from games.solver.unseen import imagine

FILE = Path(__file__).with_suffix(".json")

CHANCE_NODES = 250
_FURTHER_AT_THE_END = 3


def winning_chance(view: View, rules: str | Rules = STANDARD.name) -> float:
    """From 0 to 1. Raises BadNotation if the view is not one of a game."""
    require_supported(rules)
    return chance_of(imagine(view, rules_named(rules)))


def chance_of(position: Position, nodes: int = CHANCE_NODES) -> float:
    """The same for a position, of which it reads only what a player sees."""
    profile = CLASSIC if is_classic(position.rules) else STANDARD
    by_rows_left = fits()[profile.name]
    offset, slope = by_rows_left[min(position.rows_left, len(by_rows_left) - 1)]
    return (1 + math.tanh((offset + slope * estimate(position, nodes)) / 2)) / 2


def estimate(position: Position, nodes: int = CHANCE_NODES) -> float:
    """The network's own logit, which is infinite once the result is settled."""
    from games.solver import evaluation, weights
    from games.solver.kernel.layout import ROOT
    from games.solver.outlook import Outlook
    from games.solver.planning import Effort, look_ahead

    if missing_ace(position):
        return -math.inf
    outlook = look_ahead(position, Effort(nodes, nodes * _FURTHER_AT_THE_END))
    if outlook.wins or not outlook.best:
        return math.inf if outlook.wins else -math.inf
    score = Outlook(outlook.states[outlook.best], evaluation.for_chances(), 1).scores[ROOT]
    return int(score) / weights.POINTS_PER_LOGIT


@cache
def fits() -> dict[str, list[list[float]]]:
    """An offset and a slope, by profile and rows left."""
    found: dict[str, list[list[float]]] = json.loads(FILE.read_text(encoding="utf-8"))
    return found
