"""What a puzzle asks for, and which moves it allows."""

from enum import StrEnum

from games.engine import Move, MoveKind, Position


class Goal(StrEnum):
    TURN = "turn"
    EMPTY = "empty"
    RUN = "run"

    def is_met(self, start: Position, now: Position) -> bool:
        return self._count(now) > self._count(start)

    def allows(self, position: Position, move: Move) -> bool:
        """Of a legal move. Nothing is dealt, and a card is turned only as the goal itself."""
        if move.kind is MoveKind.DEAL:
            return False
        return self is Goal.TURN or not position.step(move).turned

    def _count(self, position: Position) -> int:
        if self is Goal.TURN:
            return -position.face_down
        if self is Goal.EMPTY:
            return sum(not column.up for column in position.columns)
        return len(position.sequences)
