"""Where a game stopped being winnable.

A win from one position is a win from all before it, and a loss is a loss for all after, so a few
searches, chosen as in a binary search, settle every move.
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from games.engine import IllegalMove, Move, Position
from games.engine.moves import Line
from games.solver.compiler import warm_up
from games.solver.ordering import is_reversible
from games.solver.profiles import missing_ace, require_supported
from games.solver.solving import Clock, Verdict, solutions


@dataclass(frozen=True, slots=True)
class Mistake:
    """The move after which no win was found."""

    index: int
    """Its place among the moves, from 0: also the number of moves made before it."""
    played: Move
    better: Move
    proved: bool
    """Whether the position after it is proved lost, rather than only not known."""


@dataclass(frozen=True, slots=True)
class Review:
    """What is known so far. Position n is the one after n moves."""

    length: int
    last_winnable: int | None = None
    line: Line = ()
    """Wins from the last winnable position. It starts with the mistake's better move."""
    first_lost: int | None = None
    why_lost: str = ""
    mistake: Mistake | None = None
    """Set only when done, and None if the game is still winnable or no win was ever found."""
    progress: float = 0.0
    done: bool = False

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """One for each position, from the start to the end."""
        open_positions = _open_positions(self)
        return (
            (Verdict.WINNABLE,) * open_positions.start
            + (Verdict.UNKNOWN,) * len(open_positions)
            + (Verdict.LOST,) * (self.length + 1 - open_positions.stop)
        )


def review(
    start: Position,
    moves: Sequence[Move],
    seconds: float,
    *,
    clock: Clock = time.monotonic,
    known: Review | None = None,
) -> Iterator[Review]:
    """Yield what is known many times a second, for `seconds` in all. The last has `done` set.

    Give an earlier review of the same game as `known`, to go on from what it proved.
    Raises IllegalMove if the moves cannot be played from `start`.
    """
    require_supported(start.rules)
    positions = list(accumulate(moves, Position.play, initial=start))
    known = replace(known or _counted(positions), mistake=None, progress=0.0, done=False)
    warm_up()
    began = clock()
    spent: dict[int, float] = {}  # on each position that gave no verdict
    while (unsettled := _open_positions(known)) and (left := began + seconds - clock()) > 0:
        index, share = _next_search(unsettled, spent, len(moves))
        budget = min(left, max(seconds * share, 2 * spent.get(index, 0)))
        for solution in solutions(positions[index], budget, clock=clock):
            if solution.verdict is Verdict.UNKNOWN:
                yield known
        if solution.verdict is Verdict.WINNABLE:
            kept, line = _carried(solution.moves, positions[index], moves[index:])
            known = replace(known, last_winnable=index + kept, line=line)
        elif solution.verdict is Verdict.LOST:
            known = replace(known, first_lost=index, why_lost=solution.reason)
        else:
            spent[index] = budget
        settled = 1 - len(_open_positions(known)).bit_length() / len(positions).bit_length()
        progress = max(known.progress, settled, (clock() - began) / seconds)
        known = replace(known, progress=min(progress, 0.99))
        yield known
    yield replace(_with_mistake(known, positions, moves), progress=1.0, done=True)


def last_winnable(
    start: Position, moves: Sequence[Move], seconds: float, *, clock: Clock = time.monotonic
) -> Review:
    """The finished review: its `last_winnable` is where to go back to, and `line` wins there."""
    return deque(review(start, moves, seconds, clock=clock), maxlen=1).pop()


def _counted(positions: Sequence[Position]) -> Review:
    """What is known with no search."""
    length = len(positions) - 1
    if positions[-1].is_won:
        return Review(length, last_winnable=length)
    if reason := missing_ace(positions[-1]):
        first = next(index for index, position in enumerate(positions) if missing_ace(position))
        return Review(length, first_lost=first, why_lost=missing_ace(positions[first]) or reason)
    return Review(length)


def _open_positions(known: Review) -> range:
    return range(
        0 if known.last_winnable is None else known.last_winnable + 1,
        known.length + 1 if known.first_lost is None else known.first_lost,
    )


def _next_search(unsettled: range, spent: dict[int, float], end: int) -> tuple[int, float]:
    """The position to search next, and the share of the whole budget to give it."""
    share = 1 / (3 * (end + 1).bit_length())
    doubtful = [index for index in spent if index in unsettled]
    if not doubtful:
        return (end if end in unsettled else unsettled[len(unsettled) // 2]), share
    # Find the last win, then the first loss, then try harder just after the last win.
    if earlier := range(unsettled.start, min(doubtful)):
        return earlier[len(earlier) // 2], share
    if later := range(max(doubtful) + 1, unsettled.stop):
        return later[len(later) // 2], share
    return unsettled.start, share


def _carried(line: Line, position: Position, moves: Sequence[Move]) -> tuple[int, Line]:
    """Carry a win forward over the moves that plainly keep it, so that none of them is blamed."""
    for count, move in enumerate(moves):
        if (kept := _line_after(position, move, line)) is None:
            return count, line
        position, line = position.play(move), kept
    return len(moves), line


def _line_after(position: Position, move: Move, line: Line) -> Line | None:
    """A win after `move`, if `line` plays it sooner or later, or if it can be played back."""
    after = position.play(move)
    if line[0] == move:
        return line[1:]
    if sooner := _led_by(move, position, line):
        return sooner[1:]
    for back in after.legal_moves():
        if after.play(back) == position:
            return (back, *line)
    return None


def _with_mistake(known: Review, positions: Sequence[Position], moves: Sequence[Move]) -> Review:
    index = known.last_winnable
    if index is None or index == len(moves):
        return known
    line = _with_telling_start(positions[index], known.line)
    mistake = Mistake(index, moves[index], line[0], proved=known.first_lost == index + 1)
    return replace(known, line=line, mistake=mistake)


def _with_telling_start(position: Position, line: Line) -> Line:
    """If possible, the same win led by a move that makes progress, since that teaches more."""
    if not is_reversible(position, line[0]):
        return line
    lasting = (move for move in position.legal_moves() if not is_reversible(position, move))
    return next(filter(None, (_led_by(move, position, line) for move in lasting)), line)


def _led_by(move: Move, position: Position, line: Line) -> Line | None:
    """The line with `move` brought to the front, if it has that move and then still wins."""
    if move not in line:
        return None
    place = line.index(move)
    reordered = (move, *line[:place], *line[place + 1 :])
    try:
        return reordered if position.play_all(reordered).is_won else None
    except IllegalMove:
        return None
