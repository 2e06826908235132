"""Threads that take turns. Python runs one at a time anyway, and each that competes for it delays
every move, and keeps the database locked for longer if it is writing."""

import contextlib
import threading
import time
from collections.abc import Iterator

TURN_SECONDS = 0.05


class Turns:
    """So many run at once. One that is slow, or is waiting for something, soon stops counting."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._ends: dict[int, float] = {}
        self._changed = threading.Condition()
        self._next = threading.Lock()

    @contextlib.contextmanager
    def taken(self) -> Iterator[None]:
        me = threading.get_ident()
        # Only the next in line watches, so a thread that has just had a turn goes to the back.
        with self._next, self._changed:
            while len(left := self._seconds_left()) >= self._at_once:
                self._changed.wait(min(left))
            self._ends[me] = time.monotonic() + TURN_SECONDS
        try:
            yield
        finally:
            with self._changed:
                del self._ends[me]
                self._changed.notify()

    def _seconds_left(self) -> list[float]:
        now = time.monotonic()
        return [end - now for end in self._ends.values() if end > now]
