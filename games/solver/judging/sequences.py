"""A game as sequences of moves. Within one the player learns nothing, so only its end matters."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine import Move, Position, view_of
from games.engine.moves import Line
from games.solver.hints import hint
from games.solver.unseen import imagine


class Choice(NamedTuple):
    index: int  # type: ignore[assignment]
    position: Position
    """As the player saw it: its hidden cards are made up."""
    move: Move


class MoveSequence(NamedTuple):
    """The moves up to and including one that shows a card, or else up to the game's last."""

    indices: range
    opening: Position
    choices: tuple[Choice, ...]
    """Without the detours, which came back to a position that the player had left."""
    reveals: bool

    def line_from(self, choice: Choice) -> Line:
        return tuple(each.move for each in self.choices if each.index >= choice.index)

    @property
    def end(self) -> Position:
        return self.opening.play_all(choice.move for choice in self.choices)

    def departures(self) -> Iterator[Choice]:
        """The choices that a hint would not have made."""
        return (each for each in self.choices if _hinted(each.position) not in (None, each.move))


def sequences_of(start: Position, moves: Sequence[Move]) -> list[MoveSequence]:
    """The last one shows no card, and may be empty. Raises IllegalMove for a move that is."""
    sequences, first, actual = [], 0, start
    opening = seen = _as_seen(start)
    path: dict[Position, Choice] = {}
    for index, move in enumerate(moves):
        actual, step = actual.advance(move)
        path[seen] = Choice(index, seen, move)
        seen = _as_seen(actual) if step.reveals else seen.play(move)
        while seen in path:
            path.popitem()
        if step.reveals:
            indices = range(first, index + 1)
            sequences.append(MoveSequence(indices, opening, tuple(path.values()), reveals=True))
            first, opening, path = index + 1, seen, {}
    indices = range(first, len(moves))
    return [*sequences, MoveSequence(indices, opening, tuple(path.values()), reveals=False)]


def hinted_line(position: Position) -> Line:
    """What the hints would do, until a card is shown."""
    line = []
    while move := _hinted(position):
        line.append(move)
        position, step = position.advance(move)
        if step.reveals:
            break
    return tuple(line)


@lru_cache(maxsize=512)
def _hinted(position: Position) -> Move | None:
    return hint(view_of(position), position.rules).move


def _as_seen(position: Position) -> Position:
    return imagine(view_of(position), position.rules)
