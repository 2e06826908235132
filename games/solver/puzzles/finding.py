"""Whether a position holds a puzzle: a short task that is fair, and takes some thought."""

import math
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

from games.engine import Move, MoveKind, Position
from games.solver.counting import missing_ace
from games.solver.puzzles.goals import Goal
from games.solver.puzzles.proving import Line, shortest_lines

LENGTHS = range(3, 9)
_LIKELIEST_BY_CHANCE = 0.15
_MOST_CARDS_UP_IN_A_ROW = 2


@dataclass(frozen=True, slots=True)
class Task:
    goal: Goal
    solution: tuple[Move, ...]
    difficulty: float
    """In bits: moves picked at random solve it once in 2 ** difficulty tries."""


def task_in(position: Position, goal: Goal) -> Task | None:
    lines = []
    for line in shortest_lines(position, goal, LENGTHS[-1]):
        if len(line.moves) not in LENGTHS or _is_only_long(line):
            return None
        lines.append(line)
    chance = sum(line.chance for line in lines)
    if not 0 < chance <= _LIKELIEST_BY_CHANCE:
        return None
    solution = min((line.moves for line in lines), key=_changes_of_column)
    if missing_ace(reduce(Position.play, solution, position)):
        return None
    if goal is not Goal.TURN and not _needs_no_hidden_card(position, goal, len(solution)):
        return None
    return Task(goal, solution, round(-math.log2(chance), 1))


def _is_only_long(line: Line) -> bool:
    """It takes one column apart from the top, or mostly sends cards up."""
    goes_up = [move.kind is MoveKind.FOUNDATION for move in line.moves]
    in_a_row = max(sum(group) for _, group in groupby(goes_up))
    return (
        not _changes_of_column(line.moves)
        or sum(goes_up) * 2 > len(goes_up)
        or in_a_row > _MOST_CARDS_UP_IN_A_ROW
    )


def _changes_of_column(moves: tuple[Move, ...]) -> int:
    """The line with the fewest is the easiest to follow."""
    return len(list(groupby(move.source for move in moves))) - 1


def _needs_no_hidden_card(position: Position, goal: Goal, length: int) -> bool:
    """No line as short turns a card, so a puzzle that forbids turning refuses no answer."""
    return {line.turns for line in shortest_lines(position, goal, length, peeking=True)} == {False}
