"""A game's terms and its clock, in Unix milliseconds on the server."""

import time
from datetime import UTC, datetime
from typing import Any, NamedTuple

from games.play.models import Clock, UndoPolicy
from games.play.state import PLAYING, GameState

IDLE_MS = 5 * 60 * 1000
"""An idle clock stops after this long without an action."""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_ms(moment: datetime | None) -> int | None:
    return None if moment is None else int(moment.timestamp() * 1000)


def from_ms(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def parse_pauses(text: str) -> tuple[tuple[int, int], ...]:
    """They are stored as Unix milliseconds with spaces between: from, to, from, to."""
    moments = [int(each) for each in text.split()]
    return tuple(zip(moments[::2], moments[1::2], strict=True))


class Terms(NamedTuple):
    player_id: int
    real_time: bool
    limited_undo: bool
    opens_at: int | None
    started_at: int | None
    closes_at: int | None
    topic: str = ""
    by_program: bool = False
    pauses: tuple[tuple[int, int], ...] = ()

    @staticmethod
    def of(game: Any) -> "Terms":
        """Of a Game, or of a row with the same fields."""
        return Terms(
            game.player_id,
            game.clock == Clock.REAL,
            game.undo_policy == UndoPolicy.SINCE_REVEAL,
            to_ms(game.opens_at),
            to_ms(game.started_at),
            to_ms(game.closes_at),
            game.topic,
            bool(game.by_program),
            parse_pauses(game.pauses),
        )

    def is_open(self, now: int) -> bool:
        return self.opens_at is not None and self.opens_at <= now

    def is_overdue(self, now: int) -> bool:
        return self.closes_at is not None and self.closes_at <= now

    def starts_at(self, now: int) -> int | None:
        """When the cards are to be shown, or the clock is to go on, if that is still to come."""
        moment = self.pauses[-1][1] if self.pauses else self.opens_at
        return moment if moment is not None and now < moment else None

    def time_at(self, clock: int) -> int:
        """The moment at which a real clock shows so many milliseconds."""
        assert self.started_at is not None
        moment = self.started_at + clock
        for start, end in self.pauses:
            if moment > start:
                moment += end - start
        return moment

    def clock(self, state: GameState, now: int) -> tuple[int, int | None]:
        """The time on the clock, and how much longer it runs with no action (None: no limit)."""
        elapsed = state.last.elapsed_ms
        if state.status != PLAYING or self.started_at is None or now < self.started_at:
            return elapsed, 0
        if not self.real_time:
            if state.seq == 0:
                return 0, 0
            thinking = min(max(0, now - state.last.at_ms), IDLE_MS)
            return elapsed + thinking, IDLE_MS - thinking
        if self.closes_at is None:
            return max(elapsed, now - self.started_at), None
        now = min(now, self.closes_at)
        shown, left = now - self.started_at, self.closes_at - now
        for start, end in self.pauses:
            if start <= now:
                shown, left = shown - (min(now, end) - start), left if end <= now else 0
        return max(elapsed, shown), left
