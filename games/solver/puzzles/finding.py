"""Finding puzzles in positions and in games: short tasks that are fair, and take some thought."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engine import Move, MoveKind, Position
from games.engine.moves import DEAL
from games.solver.levels import play_as
from games.solver.profiles import missing_ace
from games.solver.puzzles.proving import Goal, Line, shortest_lines

LENGTHS = range(3, 9)
_LIKELIEST_BY_CHANCE = 0.15
_MOST_CARDS_UP_IN_A_ROW = 2
_ID_LENGTH = 8
_LEVEL = 4
"""Its positions are like a good player's, for a fraction of the time that the hints take."""
_LARGEST_SHARE = 0.38
"""Of one goal. Cards to turn would otherwise crowd out the runs."""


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
    if missing_ace(position.play_all(solution)):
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


def missed_in(start: Position, moves: Sequence[Move]) -> Iterator[tuple[int, Task]]:
    """The chances that a player passed by, each with the number of moves made before it.

    There is at most one for each time that they dealt, and one for where they stopped.
    """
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


def _first_missed(
    stretch: list[Position], played: int, goals: Sequence[Goal]
) -> list[tuple[int, Task]]:
    """Still there at the end of a stretch, or there at its start and then spoilt."""
    for goal in goals:
        for index in dict.fromkeys([len(stretch) - 1, 0]):
            position = stretch[index]
            was_taken = any(goal.is_met(position, later) for later in stretch[index:])
            if not was_taken and (task := task_in(position, goal)):
                return [(played - (len(stretch) - 1 - index), task)]
    return []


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
