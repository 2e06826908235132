"""New puzzles, from the games that a computer plays."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from games.engine import Move, Position
from games.solver.levels import play_as
from games.solver.puzzles.finding import Task, task_in
from games.solver.puzzles.goals import Goal

_ID_LENGTH = 8
_LEVEL = 4
"""Its positions are like a good player's, for a fraction of the time that the hints take."""
_LARGEST_SHARE = 0.38
"""Of one goal. Cards to turn would otherwise crowd out the runs."""


@dataclass(frozen=True, slots=True)
class Mined:
    deal: int
    prefix: tuple[Move, ...]
    task: Task

    @property
    def id(self) -> str:
        """The same for as long as the position and the goal are."""
        text = " ".join(map(str, [self.deal, *self.prefix, self.task.goal]))
        return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]


def mine(deals: Iterable[int]) -> Iterator[Mined]:
    """From a computer's game of each numbered deal, at most one puzzle for each goal."""
    found: Counter[Goal] = Counter()
    for deal in deals:
        start = Position.deal(deal)
        moves = tuple(step.move for step in play_as(_LEVEL, start).steps if step.move)
        moments = list(_after_new_cards(start, moves))
        random.Random(deal).shuffle(moments)
        for goal in reversed(Goal):
            if found[goal] > _LARGEST_SHARE * found.total() + 1:
                continue
            for index, (played, position) in enumerate(moments):
                if task := task_in(position, goal):
                    found[goal] += 1
                    del moments[index]
                    yield Mined(deal, moves[:played], task)
                    break


def _after_new_cards(position: Position, moves: Sequence[Move]) -> Iterator[tuple[int, Position]]:
    for played, move in enumerate(moves, 1):
        position, step = position.advance(move)
        if step.reveals:
            yield played, position
