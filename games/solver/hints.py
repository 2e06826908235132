"""Hints from the player's view alone. The same view always gets the same hint."""

from dataclasses import dataclass
from functools import lru_cache

from games.engine import STANDARD, Move, Position, Reason, Rules, View, rules_named, view_of
from games.engine.moves import DEAL
from games.solver import wording
from games.solver.ordering import first_subplan, is_reversible
from games.solver.profiles import require_supported
from games.solver.unseen import imagine

_MOST_REVERSIBLE_MOVES = 12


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
    require_supported(rules)
    position = imagine(view, rules_named(rules))
    if position.is_won:
        return Hint(None, wording.WON)
    subplan = _best_subplan(position)
    if not _gets_somewhere(position):
        from games.solver.planning import shortest_plan

        subplan = shortest_plan(position)
    if subplan:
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


@lru_cache(maxsize=64)
def _best_subplan(position: Position) -> tuple[Move, ...]:
    from games.solver.planning import best_plan

    return first_subplan(position, best_plan(position))


def _gets_somewhere(position: Position) -> bool:
    """Whether planning afresh after each move soon leads to one that cannot be played back.

    This is why hints never loop, though they remember nothing. Where it holds, it holds after
    the hinted move too. Where it does not, the hint is to deal, or a step on a shortest way.
    """
    for _ in range(_MOST_REVERSIBLE_MOVES):
        subplan = _best_subplan(position)
        if not subplan:
            return bool(position.stock)
        if not is_reversible(position, subplan[0]):
            return True
        position = position.play(subplan[0])
    return False
