"""What a puzzle asks for, and a breadth-first search for every shortest way to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move, MoveKind, Position
from games.engine.cards import KING
from games.solver.puzzles import tableau
from games.solver.puzzles.tableau import FACE_DOWN, FAMILY, HOME, RUNS_HOME, SECOND_SUIT, State

MOST_POSITIONS = 4000
"""Past this a search proves nothing. It also bounds a phone's search for the answer."""
_NEVER = 99


class Goal(StrEnum):
    TURN = "turn"
    EMPTY = "empty"
    RUN = "run"

    def is_met(self, start: Position, now: Position) -> bool:
        return self.reached(now) > self.reached(start)

    def allows(self, position: Position, move: Move) -> bool:
        """Of a legal move. Nothing is dealt, and a card is turned only as the goal itself."""
        if move.kind is MoveKind.DEAL:
            return False
        return self is Goal.TURN or not position.step(move).turned

    def reached(self, position: Position) -> int:
        """A count that goes up each time that this goal is met."""
        if self is Goal.TURN:
            return -position.face_down
        if self is Goal.EMPTY:
            return sum(not column.up for column in position.columns)
        return len(position.sequences)


@dataclass(frozen=True, slots=True)
class Line:
    moves: tuple[Move, ...]
    turns: bool
    chance: float
    """That moves picked at random would be these."""


@dataclass(frozen=True, slots=True)
class _Way:
    """One move into a state."""

    origin: State
    move: Move
    turned: bool
    choices: int


def shortest_lines(
    position: Position, goal: Goal, longest: int, *, peeking: bool = False
) -> Iterator[Line]:
    """None if there is none within `longest` moves, or if the search grows too large.

    With `peeking`, a line may turn cards on its way and use them.
    """
    start = tableau.pack(position)
    spaces, runs = start.count(b""), len(position.sequences)
    if goal is Goal.RUN and not (peeking or _shows_a_whole_run(start)):
        return
    ways: dict[State, list[_Way]] = {start: []}
    level = [start]
    for left in reversed(range(longest)):
        reached: dict[State, list[_Way]] = {}
        ends = []
        for state in level:
            options = list(tableau.successors(state, position.rules))
            if not (peeking or goal is Goal.TURN):
                options = [option for option in options if not option[2]]
            for move, after, turned in options:
                if after in ways:
                    continue
                way = _Way(state, move, turned, len(options))
                if goal is Goal.TURN:
                    is_met = turned
                elif goal is Goal.EMPTY:
                    is_met = after.count(b"") > spaces
                else:
                    is_met = after[HOME][RUNS_HOME] > runs
                if is_met:
                    ends.append(way)
                elif after in reached:
                    reached[after].append(way)
                elif _fewest_moves(after, goal, peeking) <= left:
                    reached[after] = [way]
            if len(ways) + len(reached) > MOST_POSITIONS:
                return
        if ends:
            yield from _lines_through(ends, ways)
            return
        ways.update(reached)
        level = list(reached)


def _lines_through(last: list[_Way], ways: dict[State, list[_Way]]) -> Iterator[Line]:
    if not last:
        yield Line((), False, 1)
    for way in last:
        for line in _lines_through(ways[way.origin], ways):
            yield Line((*line.moves, way.move), line.turns or way.turned, line.chance / way.choices)


def _fewest_moves(state: State, goal: Goal, peeking: bool) -> int:
    """Never more than the goal truly needs, so no shortest line is cut off."""
    if goal is Goal.RUN:
        return 1
    covering = goal is Goal.TURN
    fewest = _NEVER
    for column in state[:HOME]:
        if column and (column[0] >= FACE_DOWN) == covering:
            fewest = min(fewest, tableau.pieces(column))
        elif column and peeking:
            fewest = min(fewest, tableau.pieces(column) + 1)
    return fewest


def _shows_a_whole_run(state: State) -> bool:
    cards = {card & ~SECOND_SUIT for column in state[:HOME] for card in column}
    return any(cards.issuperset(range(family + 1, family + KING + 1)) for family in (0, FAMILY))
