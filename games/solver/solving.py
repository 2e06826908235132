"""Can this position be won, with every card known?"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move, Position
from games.engine.reasons import CountedPhrase, Phrase
from games.solver.compiler import warm_up
from games.solver.profiles import missing_ace, require_supported
from games.solver.wording import WON

Clock = Callable[[], float]

# Positions between looks at the clock: some milliseconds either way.
_COMPILED_SLICE = 4_000
_PLAIN_SLICE = 100

_WIN_IN = CountedPhrase(
    "win_in", "There is a win in %(count)s move.", "There is a win in %(count)s moves."
)
_OUT_OF_TIME = Phrase(
    "out_of_time", "The search found no win in the time allowed, and no proof of a loss."
)
_NO_LINE_WINS = Phrase("no_line_wins", "Every line was tried, and none wins.")


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    reason: str
    """A Reason for the player."""
    moves: tuple[Move, ...] = ()
    """A winning line that the engine has replayed; empty unless the verdict is winnable."""
    nodes: int = 0
    """How many positions were looked at."""


def solve(
    position: Position, seconds: float, *, nodes: float = math.inf, clock: Clock = time.monotonic
) -> Solution:
    """Search for `seconds`, or until about `nodes` positions have been looked at.

    The clock starts once the search is compiled.
    """
    return deque(solutions(position, seconds, nodes=nodes, clock=clock), maxlen=1).pop()


def solutions(
    position: Position, seconds: float, *, nodes: float = math.inf, clock: Clock = time.monotonic
) -> Iterator[Solution]:
    """`solve`, for a caller that takes turns: unknown many times a second, and then its answer."""
    if not seconds >= 0:
        raise ValueError(f"The time to search must be zero seconds or more, not {seconds}.")
    require_supported(position.rules)
    if position.is_won:
        yield Solution(Verdict.WINNABLE, WON)
        return
    if reason := missing_ace(position):
        yield Solution(Verdict.LOST, reason)
        return

    from games.solver.tree import attempts

    step = _COMPILED_SLICE if warm_up() else _PLAIN_SLICE
    deadline = clock() + seconds
    searched = 0
    for tree, allowance in attempts(position):
        stop = searched + allowance
        while searched < stop and not tree.finished:
            yield Solution(Verdict.UNKNOWN, _OUT_OF_TIME(), nodes=searched)
            if searched >= nodes or clock() >= deadline:
                return
            before = tree.size
            tree.grow(math.ceil(min(step, stop - searched, nodes - searched)))
            searched += tree.size - before
        if tree.winner:
            yield _proved(position, tree.line_to(tree.winner), searched)
            return
        if tree.exhausted:
            yield Solution(Verdict.LOST, _NO_LINE_WINS(), nodes=searched)
            return


def _proved(position: Position, line: Sequence[Move], nodes: int) -> Solution:
    if not position.play_all(line).is_won:
        raise AssertionError("The search gave a line that does not win.")
    return Solution(Verdict.WINNABLE, _WIN_IN(count=len(line)), tuple(line), nodes)
