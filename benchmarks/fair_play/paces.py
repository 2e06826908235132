"""When the moves reach the server: a person at a page over a poor link, or a script."""

import math
import random
from collections.abc import Sequence

from games.engine import Move, MoveKind, Position
from games.fair_play.turns import Timed

PEOPLE = {"slow": 6000, "steady": 2500, "quick": 1200, "very quick": 800}
"""The median time over a move that needs a look, in milliseconds."""
SCRIPTS = {"no pause": 5, "20 moves a second": 50, "10 moves a second": 100}
SLOWED_SCRIPTS = {"5 moves a second": 200, "3 moves a second": 333}
_REACTION_MS, _TAP_MS, _KEY_REPEAT_MS = 250, 140, 30


def as_a_script(line: Sequence[Move], ms: int) -> list[Timed]:
    return [Timed(move, ms * number) for number, move in enumerate(line, 1)]


class _Link:
    """Now and then it drops for up to a minute, and then delivers all that waited at once."""

    def __init__(self, chance: random.Random) -> None:
        self._chance, self._back_at = chance, 0.0
        self.delay = chance.choice([1, 20, 150])
        self.received: list[Timed] = []

    def send(self, move: Move | None, now: float) -> float:
        """Returns when the answer reaches the page."""
        if now > self._back_at and self._chance.random() < 0.03:
            self._back_at = now + self._chance.uniform(2_000, 60_000)
        arrival = max(now, self._back_at) + self.delay
        self.received.append(Timed(move, round(arrival)))
        return arrival + self.delay


def as_a_person(
    position: Position, line: Sequence[Move], median_ms: int, chance: random.Random
) -> list[Timed]:
    """They play on while the link is down, for as long as they need no card that has yet to come.

    They drum on a column to send its cards home, hold down undo and redo, and press "Finish the
    game" as soon as every card is face up, which is sooner than the table always offers it.
    """
    link = _Link(chance)
    now, undoable, last_source = float(link.delay), list[Move](), None
    face_up_at = [0.0] * len(position.columns)
    for index, move in enumerate(line):
        thought = max(_REACTION_MS, chance.lognormvariate(math.log(median_ms), 0.6))
        if not (position.stock or position.face_down):
            now = max(now, *face_up_at) + thought
            for rest in line[index:]:
                link.send(rest, now)
            break
        is_deal = move.kind is MoveKind.DEAL
        used = [] if is_deal else [move.source] if move.goes_home else [move.source, move.target]
        now = max([now, *(face_up_at[column] for column in used)])
        now += _TAP_MS if move.goes_home and move.source == last_source else thought
        answered = link.send(move, now)
        position, step = position.advance(move)
        for column in range(step.count) if is_deal else [move.source] * step.turned:
            face_up_at[column] = answered
        undoable = [] if step.reveals else [*undoable, move]
        last_source = None if is_deal else move.source
        if chance.random() < 0.05 and not position.is_won:
            for again in [None] * len(undoable) + undoable:
                link.send(again, now := now + _KEY_REPEAT_MS)
    return link.received
