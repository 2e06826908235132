"""How often the hints would win from here, over the possible orders of the unseen cards."""

import math

from games.engine import STANDARD, Position, Rules, View, rules_named
from games.solver.counting import missing_ace
from games.solver.profiles import require_supported
from games.solver.unseen import imagine

CHANCE_NODES = 400
_FURTHER_AT_THE_END = 5
_POINTS_PER_LOGIT = 200
# For each number of rows left, a logistic fit of quick games' results to the best plan's score.
_FITS = ((0.23, 0.8), (1.0, 0.92), (1.0, 1.0), *[(1.25, 1.03)] * 5)


def winning_chance(view: View, rules: str | Rules = STANDARD.name) -> float:
    """From 0 to 1. Raises BadNotation if the view is not one of a game."""
    require_supported(rules)
    return chance_of(imagine(view, rules_named(rules)))


def chance_of(position: Position, nodes: int = CHANCE_NODES) -> float:
    """The same for a position, of which it reads only what a player sees."""
    from games.solver.planning import best_score

    if position.is_won or missing_ace(position):
        return float(position.is_won)
    score = best_score(position, nodes * (1 if position.stock else _FURTHER_AT_THE_END))
    if math.isinf(score):
        return float(score > 0)
    offset, slope = _FITS[min(position.rows_left, len(_FITS) - 1)]
    return 1 / (1 + math.exp(-offset - slope * score / _POINTS_PER_LOGIT))
