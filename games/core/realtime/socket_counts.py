"""How many sockets are open under a key, over all processes: for limits, and for presence."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from games.core.realtime.hub import RESYNC, hub

_CHANGE = "socket-counts-change"
_WHOLE = "socket-counts-whole"
_ALIVE = "socket-counts-alive"
_ASK = "socket-counts-ask"
_SILENCE_SECONDS = 10
_LEAVING_KEPT_SECONDS = 120

CORRECTED = "socket-counts-corrected"
"""Gets a notice when counts change with no socket to announce it, as when a process dies."""


class SocketCounts:
    """Each process tells the others its counts; those of one that falls silent are dropped."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._here: Counter[str] = Counter()
        self._elsewhere: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}
        self._left_at: dict[str, float] = {}
        hub.subscribe(_CHANGE, self._hear_change)
        hub.subscribe(_WHOLE, self._hear_whole)
        hub.subscribe(_ALIVE, self._hear_alive)
        hub.subscribe(_ASK, self._tell_whole)
        hub.subscribe(RESYNC, self._tell_whole)

    def count(self, key: str) -> int:
        """Safe to call from any thread of a web process."""
        elsewhere = tuple(self._elsewhere.values())
        return self._here.get(key, 0) + sum(counts.get(key, 0) for counts in elsewhere)

    def left_at(self, key: str) -> float:
        """The Unix time at which a key lost its last socket, or 0 if not in the last minutes."""
        return self._left_at.get(key, 0)

    def names_under(self, prefix: str) -> set[str]:
        """What follows the prefix in each key that has a socket. As safe as `count`."""
        keys = set().union(self._here, *self._elsewhere.values())
        return {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}

    def enter(self, key: str) -> Callable[[], None]:
        """On the event loop. Returns the way to leave."""
        self._add(key, 1)
        return lambda: self._add(key, -1)

    def tick(self) -> None:
        hub.tell_others(_ALIVE, self._name)
        oldest = time.time() - _LEAVING_KEPT_SECONDS
        self._left_at = {key: at for key, at in self._left_at.items() if at > oldest}
        for name, heard_at in tuple(self._heard_at.items()):
            if time.monotonic() - heard_at > _SILENCE_SECONDS:
                self._hear_whole((name, {}))
                del self._elsewhere[name], self._heard_at[name]

    def _add(self, key: str, change: int) -> None:
        count = self._here[key] = self._here[key] + change
        if not count:
            del self._here[key]
            self._left_at[key] = time.time()
        hub.tell_others(_CHANGE, (self._name, key, count))

    def _tell_whole(self, _notice: None) -> None:
        hub.tell_others(_WHOLE, (self._name, dict(self._here)))

    def _hear_alive(self, name: str) -> None:
        if name not in self._elsewhere:
            self._elsewhere[name] = {}
            hub.tell_others(_ASK)
        self._heard_at[name] = time.monotonic()

    def _hear_change(self, notice: Any) -> None:
        name, key, count = notice
        self._hear_alive(name)
        if count:
            self._elsewhere[name][key] = count
        else:
            self._elsewhere[name].pop(key, None)
            self._left_at[key] = time.time()

    def _hear_whole(self, notice: Any) -> None:
        name, counts = notice
        before = self._elsewhere.get(name, {})
        self._elsewhere[name], self._heard_at[name] = counts, time.monotonic()
        if counts != before:
            hub.deliver(CORRECTED, None)


socket_counts = SocketCounts()
