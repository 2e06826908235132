"""Hints from the player's view alone. The same view always gets the same hint."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from games.engine import STANDARD, Move, Position, Reason, Rules, View, view_of
from games.engine.moves import DEAL, Line
from games.solver import wording
from games.solver.ordering import first_subplan, is_reversible
from games.solver.unseen import imagine

_MOST_REVERSIBLE_MOVES = 20


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move | None
    """None if the game is won, or nothing useful is left."""
    reason: Reason


@dataclass(frozen=True, slots=True)
class Playout:
    won: bool
    moves: tuple[Move, ...]
    cards_home: int


def hint(view: View, rules: str | Rules = STANDARD.name) -> Hint:
    """Raises BadNotation if the view is not one of a game."""
    position = imagine(view, rules)
    if position.is_won:
        return Hint(None, wording.WON)
    if subplan := _hinted_subplan(position):
        return Hint(subplan[0], wording.why(position, subplan))
    if position.stock:
        return Hint(DEAL, wording.why_deal(position))
    return Hint(None, wording.NOTHING_LEFT)


def autoplay(position: Position) -> Playout:
    """Follow the hints until they run out."""
    moves = []
    while move := hint(view_of(position), position.rules).move:
        moves.append(move)
        position = position.play(move)
    return Playout(position.is_won, tuple(moves), position.cards_home)


def _hinted_subplan(position: Position) -> Line:
    from games.solver.planning import shortest_plan

    if _gets_somewhere(position, _deeper_if_need_be, dealing_counts=True):
        return _deeper_if_need_be(position)
    return shortest_plan(position)


def _deeper_if_need_be(position: Position) -> Line:
    """Before a deal or giving up, and where the usual search would go round in circles."""
    enough = _gets_somewhere(position, lambda at: _best_subplan(at, False), dealing_counts=False)
    return _best_subplan(position, not enough)


@lru_cache(maxsize=128)
def _best_subplan(position: Position, deep: bool) -> Line:
    from games.solver.planning import DEEP, USUAL, best_plan

    return first_subplan(position, best_plan(position, DEEP if deep else USUAL))


def _gets_somewhere(
    position: Position, planner: Callable[[Position], Line], *, dealing_counts: bool
) -> bool:
    """Whether planning afresh after each move soon leads to one that cannot be played back.

    This is why hints never loop, though they remember nothing. Where it holds, it holds after
    the hinted move too. Where it does not, the hint is to deal, or a step on a shortest way.
    """
    for _ in range(_MOST_REVERSIBLE_MOVES):
        subplan = planner(position)
        if not subplan:
            return dealing_counts and bool(position.stock)
        if not is_reversible(position, subplan[0]):
            return True
        position = position.play(subplan[0])
    return False
