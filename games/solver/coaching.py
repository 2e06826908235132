"""Whether the coach should speak up about a move. It knows only the view before that move."""

from dataclasses import dataclass, replace

from games.engine import STANDARD, Column, Move, Position, Reason, Rules, View
from games.engine.moves import DEAL, Line
from games.solver.chances import chance_at
from games.solver.hints import hint
from games.solver.judging.reasons import IN_SIGHT, MistakeKind, explain
from games.solver.ordering import first_subplan
from games.solver.profiles import missing_ace
from games.solver.unseen import imagine

LEAST_COST = 0.06


@dataclass(frozen=True, slots=True)
class Objection:
    cost: float
    """The winning chance that the move gave away, from 0 to 1."""
    line: Line
    """What was better, in a few moves, of which only the last can show a card."""
    kind: MistakeKind
    reason: Reason


def objection(view: View, move: Move, rules: str | Rules = STANDARD.name) -> Objection | None:
    """Object only if a short line beats the best that can follow the move, however long.

    So a mistake that only a deep search would see passes. Raises IllegalMove for a move that is.
    """
    from games.solver.kernel.search import ROOT
    from games.solver.planning import CHANCE, look_ahead

    position = imagine(view, rules)
    after, step = position.advance(move)
    before = look_ahead(position, CHANCE)
    if after.is_won or missing_ace(position) or not before.best:
        return None
    played: Line = ()
    if move == DEAL:
        kept = chance_at(position, before, ROOT)
    else:
        outlook = look_ahead(_unturned(position, after, move) if step.turned else after, CHANCE)
        kept = 0.0 if missing_ace(after) else chance_at(position, outlook, outlook.best or ROOT)
        played = () if step.turned else outlook.line_to(outlook.best)
    short = before.best_within(IN_SIGHT)
    cost = chance_at(position, before, short) - kept
    line = before.line_to(short) or ((DEAL,) if position.stock else ())
    if cost < LEAST_COST or not line:
        return None
    if position.play_all(line).face_down < position.face_down:
        line = first_subplan(position, line)
    if move in (line[0], hint(view, rules).move):
        return None
    return Objection(cost, line, *explain(position, (move, *played), line))


def _unturned(position: Position, after: Position, move: Move) -> Position:
    """The card that the move uncovers stays face down, so that its luck is not judged."""
    columns = list(after.columns)
    columns[move.source] = Column(position.columns[move.source].down, ())
    return replace(after, columns=tuple(columns))
