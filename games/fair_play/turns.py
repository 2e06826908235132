"""A game's moves, each with what its player could have known and when. Needs only the engine."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import History, Move, MoveKind, Position
from games.engine.position import Step

_Slot = tuple[int, int]
"""A column, and a card's height in it."""


class Timed(NamedTuple):
    move: Move | None
    """None is an undo."""
    at_ms: int
    """When the server received it."""


class Turn(NamedTuple):
    position: Position
    """Before the move."""
    step: Step
    at_ms: int
    not_before_ms: int
    """When the server showed the newest card that this move, or an earlier one, relied on."""
    is_repeat: bool
    """It leads to where the game has been already, as a redo does."""

    @property
    def move(self) -> Move:
        return self.step.move

    @property
    def all_in_sight(self) -> bool:
        """From here the table may offer "Finish the game", which makes every move at once."""
        return not (self.position.stock or self.position.face_down)


def turns_of(start: Position, shown_at_ms: int, actions: Iterable[Timed]) -> list[Turn]:
    """The page can queue any move, even one that turns or deals a card. But until the server
    has answered, it can neither move that card nor put another on it. That gives `not_before_ms`.
    """
    history, not_before, turns = History(start), shown_at_ms, []
    unused: dict[_Slot, int] = {}
    visited = {_outline(start)}
    for move, at_ms in actions:
        if move is None:
            if history.last_step and history.last_step.reveals:
                unused.clear()
            history = history.undo()
            continue
        before, history = history.position, history.play(move)
        step, after = history.last_step, history.position
        assert step is not None
        for slot in _relied_on(before, step):
            not_before = max(not_before, unused.pop(slot, not_before))
        unused |= dict.fromkeys(_revealed(after, step), at_ms)
        outline = _outline(after)
        turns.append(Turn(before, step, at_ms, not_before, outline in visited))
        visited.add(outline)
    return turns


def _height(position: Position, column: int) -> int:
    return len(position.columns[column].down) + len(position.columns[column].up)


def _relied_on(before: Position, step: Step) -> list[_Slot]:
    move = step.move
    if move.kind is MoveKind.DEAL:
        return []
    top = _height(before, move.source)
    slots = [(move.source, top - depth) for depth in range(step.count)]
    if move.kind is MoveKind.COLUMN:
        slots.append((move.target, _height(before, move.target)))
    return slots


def _revealed(after: Position, step: Step) -> list[_Slot]:
    if step.move.kind is MoveKind.DEAL:
        return [(column, _height(after, column)) for column in range(step.count)]
    return [(step.move.source, _height(after, step.move.source))] if step.turned else []


def _outline(position: Position) -> tuple[int, ...]:
    """Much quicker to compare than the cards. If two positions share one, a move goes uncounted."""
    heights = (len(column.down) + len(column.up) for column in position.columns)
    return (*heights, len(position.stock), position.face_down)
