"""The chances that a player passed by in a game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Move, Position
from games.engine.moves import DEAL
from games.solver.puzzles.finding import Task, task_in
from games.solver.puzzles.goals import Goal


class Missed(NamedTuple):
    played: int
    """How many moves had been made."""
    task: Task


def missed_in(start: Position, moves: Sequence[Move]) -> Iterator[Missed]:
    """At most one for each time that the player dealt, and one for where they stopped."""
    since_new_cards = [start]
    for played, move in enumerate(moves):
        position, step = since_new_cards[-1].advance(move)
        if move == DEAL:
            # Sending a run home can wait, and often should.
            yield from _first_missed(since_new_cards, played, (Goal.TURN, Goal.EMPTY))
        if step.reveals:
            since_new_cards.clear()
        since_new_cards.append(position)
    yield from _first_missed(since_new_cards, len(moves), tuple(Goal))


def _first_missed(stretch: list[Position], played: int, goals: Sequence[Goal]) -> list[Missed]:
    """Still there at the end of a stretch, or there at its start and then spoilt."""
    for goal in goals:
        for index in dict.fromkeys([len(stretch) - 1, 0]):
            position = stretch[index]
            was_taken = any(goal.is_met(position, later) for later in stretch[index:])
            if not was_taken and (task := task_in(position, goal)):
                return [Missed(played - (len(stretch) - 1 - index), task)]
    return []
