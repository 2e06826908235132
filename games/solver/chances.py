"""How often the hints would win from here, over the possible orders of the unseen cards.

The network values the best plan in sight. That is the chance of its own quick play, so a fit for
each number of rows left turns it into the hints': `python -m tools.fit_chances`.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from games.engine import CLASSIC, STANDARD, Position, Rules, View
from games.engine.moves import DEAL
from games.solver.profiles import is_classic, missing_ace
from games.solver.unseen import imagine

if TYPE_CHECKING:
    from games.solver.tree import Outlook

FILE = Path(__file__).with_suffix(".json")


def winning_chance(view: View, rules: str | Rules = STANDARD.name) -> float:
    """From 0 to 1. Raises BadNotation if the view is not one of a game."""
    return chance_of(imagine(view, rules))


def chance_of(position: Position) -> float:
    """The same for a position, of which it reads only what a player sees."""
    return _fitted(position, estimate(position))


def chance_at(position: Position, outlook: "Outlook", node: int) -> float:
    """Give the chance for a player who goes on to this node, and no further."""
    return _fitted(position, _logit(outlook, node))


def estimate(position: Position) -> float:
    """The network's own logit, which is infinite once the result is settled."""
    from games.solver.planning import CHANCE, look_ahead

    if missing_ace(position):
        return -math.inf
    outlook = look_ahead(position, CHANCE)
    return _logit(outlook, outlook.best) if outlook.best else -math.inf


def _logit(outlook: "Outlook", node: int) -> float:
    from games.solver import weights
    from games.solver.kernel.search import ROOT
    from games.solver.tree import Outlook

    if outlook.wins and node == outlook.best:
        return math.inf
    score = Outlook(outlook.states[node], weights.learnt(weights.NO_URGE), 1).scores[ROOT]
    return int(score) / weights.POINTS_PER_LOGIT


def _fitted(position: Position, logit: float) -> float:
    profile = CLASSIC if is_classic(position.rules) else STANDARD
    by_rows_left = fits()[profile.name]
    offset, slope = by_rows_left[min(position.rows_left, len(by_rows_left) - 1)]
    return (1 + math.tanh((offset + slope * logit) / 2)) / 2


def play_out(position: Position, until_rows_left: int = -1) -> float:
    """1 for a win and 0 for a loss, or the winning chance once so few rows are left.

    It has the hints' judgement with a shorter look, and never sees a hidden card. It keeps to a
    plan until a card is shown, where the hints think again after every move.
    """
    from games.solver.planning import PLAY_OUT, best_plan

    while not position.is_won:
        if position.rows_left <= until_rows_left:
            return chance_of(position)
        plan = best_plan(position, PLAY_OUT)
        if not (plan or position.stock):
            return 0.0
        for move in [*plan, DEAL] if position.stock else plan:
            position, step = position.advance(move)
            if step.reveals:
                break
    return 1.0


@cache
def fits() -> dict[str, list[list[float]]]:
    """An offset and a slope, by profile and rows left."""
    found: dict[str, list[list[float]]] = json.loads(FILE.read_text(encoding="utf-8"))
    return found
