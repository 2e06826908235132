"""Why a hint is given, in one short sentence that names only cards in sight."""

from collections.abc import Sequence
from functools import reduce

from games.engine import Move, MoveKind, Position
from games.engine.cards import ACE, KING
from games.solver.ordering import is_reversible

NOTHING_LEFT = "Nothing useful is left: no safe way was found to turn a card or send one home."


def why_deal(position: Position) -> str:
    row = "the last row" if position.rows_left == 1 else "the next row"
    if len(position.legal_moves()) == 1:
        return f"Deal {row}: there is no other move."
    return f"Deal {row}: no other move looks better."


def why(position: Position, errand: Sequence[Move]) -> str:
    """Explain the first move of an errand by what it does, or by what it leads to."""
    move, goal = errand[0], errand[-1]
    before_goal = reduce(Position.play, errand[:-1], position)
    action = _action(position, move)
    if len(errand) == 1 or is_reversible(before_goal, goal):
        return f"{action}{_effect(position, move)}."
    return f"{action}, {_purpose(before_goal, goal)}."


def _action(position: Position, move: Move) -> str:
    count = position.step(move).count
    card = position.columns[move.source].up[-count].label
    if move.kind is MoveKind.SEQUENCE:
        return f"Send the whole run from the {card} home"
    if move.kind is MoveKind.FOUNDATION:
        return f"Send the {card} home"
    target = position.columns[move.target].up
    place = f"onto the {target[-1].label}" if target else f"to empty column {move.target + 1}"
    return f"Move the {card} {place}" if count == 1 else f"Move the run from the {card} {place}"


def _effect(position: Position, move: Move) -> str:
    step, source = position.step(move), position.columns[move.source]
    left = source.up[: -step.count]
    if step.turned:
        return " to turn a card"
    if move.kind is MoveKind.SEQUENCE:
        return ": that is 13 cards at once"
    if move.kind is MoveKind.FOUNDATION and source.up[-1].rank == ACE:
        return " to start a foundation"
    if move.kind is MoveKind.COLUMN:
        run = position.play(move).columns[move.target].run
        if len(run) == KING and len(source.run) < KING:
            return " to complete a run from King to Ace"
        if is_reversible(position, move) and not left:
            return ", which suits the next row better"
        if is_reversible(position, move) and len(run) > len(source.run):
            return " to make a longer run"
    if left:
        return f" to uncover the {left[-1].label}"
    return f", which empties column {move.source + 1}"


def _purpose(position: Position, goal: Move) -> str:
    step = position.step(goal)
    card = position.columns[goal.source].up[-step.count].label
    if step.turned:
        return f"on the way to turning a card in column {goal.source + 1}"
    if goal.kind is MoveKind.SEQUENCE:
        return "on the way to a whole run from King to Ace"
    return f"so that the {card} can {'move' if goal.kind is MoveKind.COLUMN else 'go home'}"
