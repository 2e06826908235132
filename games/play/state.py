"""What a game's log adds up to. Play and replay take the same step, `GameState.after`."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import History, Move, Position
from games.play.models import ActionType, Status

PLAYING, WON = Status.PLAYING.value, Status.WON.value
MOVE, UNDO, RESIGN, CLOSE = (kind.value for kind in ActionType)
_ENDINGS = {RESIGN: Status.RESIGNED.value, CLOSE: Status.CLOSED.value}


class Entry(NamedTuple):
    """One action of the log."""

    seq: int
    kind: str
    move: str = ""
    client_id: str = ""
    at_ms: int = 0
    elapsed_ms: int = 0


class Score(NamedTuple):
    """Moves and time when the last card went home. Undoing that card restores `before`."""

    moves: int = 0
    elapsed_ms: int = 0
    before: "Score | None" = None


class GameState(NamedTuple):
    history: History
    last: Entry = Entry(0, "")
    status: str = PLAYING
    moves: int = 0
    used_undo: bool = False
    score: Score = Score()

    @staticmethod
    def opening(position: Position) -> "GameState":
        """Undo stops here, and moves and time count from here."""
        return GameState(History(position))

    @staticmethod
    def of_log(start: Position, actions: Iterable[tuple[str, str]], last: Entry) -> "GameState":
        """What `after` would reach over a stored log, several times sooner.

        Each action is its move, or else its kind, and the digits of its clock.
        """
        standing: list[Move] = []
        moves, used_undo, score = 0, False, Score()
        for action, clock in actions:
            if action == UNDO:
                used_undo = True
                if standing.pop().goes_home and score.before:
                    score = score.before
            elif action not in _ENDINGS:
                standing.append(move := Move.parse(action))
                moves += 1
                if move.goes_home:
                    score = Score(moves, int(clock), score)
        history = History.of_legal(start, standing)
        status = _ENDINGS.get(last.kind, WON if history.position.is_won else PLAYING)
        return GameState(history, last, status, moves, used_undo, score)

    @property
    def seq(self) -> int:
        return self.last.seq

    @property
    def position(self) -> Position:
        return self.history.position

    def after(self, entry: Entry) -> "GameState":
        """Raises IllegalMove if the rules do not allow it."""
        history, _, status, moves, used_undo, score = self
        if entry.kind == MOVE:
            move = Move.parse(entry.move)
            history, moves = history.play(move), moves + 1
            if move.goes_home:
                score = Score(moves, entry.elapsed_ms, score)
                status = WON if history.position.is_won else status
        elif entry.kind == UNDO:
            undone, history, used_undo = history.last_step, history.undo(), True
            if undone and undone.move.goes_home and score.before:
                score = score.before
        else:
            status = _ENDINGS[entry.kind]
        return GameState(history, entry, status, moves, used_undo, score)
