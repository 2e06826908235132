"""Telling a slow query from a server that has stopped answering.

A time limit on queries would fail an honest one that waits for a lock. Instead, a long wait makes a
thread try a new connection. If that gets no answer either, every query gives up until it does.
"""

import threading
import time
from collections.abc import Generator
from typing import Any

import psycopg

_SLOW_SECONDS = 0.3
_SILENT_SECONDS = 2
_SECONDS_BETWEEN_PROBES = 0.5


class Silent(psycopg.OperationalError):
    def __init__(self) -> None:
        super().__init__(f"PostgreSQL has not answered for {_SILENT_SECONDS} seconds.")


class Watchdog:
    def __init__(self) -> None:
        self.is_on = False
        """Only where players wait. A migration or a restore had better be patient."""
        self.parameters: dict[str, Any] = {}
        self._probing = threading.Lock()
        self._asked_at: float | None = None

    def suspect(self) -> None:
        if self.is_on and self._probing.acquire(blocking=False):
            threading.Thread(target=self._probe, name="watchdog", daemon=True).start()

    def raise_if_silent(self) -> None:
        asked_at = self._asked_at
        if asked_at is not None and time.monotonic() - asked_at > _SILENT_SECONDS:
            raise Silent

    def _probe(self) -> None:
        self._asked_at = time.monotonic()
        try:
            while not self._gets_an_answer():
                pass
        finally:
            self._asked_at = None
            time.sleep(_SECONDS_BETWEEN_PROBES)
            self._probing.release()

    def _gets_an_answer(self) -> bool:
        """A refusal is an answer too: the server may just have no connection to spare."""
        try:
            with psycopg.connect(**self.parameters, autocommit=True) as connection:
                connection.execute("SELECT 1")  # a pooler accepts connections by itself
        except psycopg.Error as error:
            return not isinstance(error, psycopg.errors.ConnectionTimeout)
        return True


watchdog = Watchdog()


class WatchedConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(_watched(gen), *args, **kwargs)
        except Silent:
            self.pgconn.finish()
            raise


def _watched(exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """psycopg resumes an exchange ten times a second, even when nothing has arrived."""
    began = time.monotonic()
    try:
        wanted = next(exchange)
        while True:
            ready = yield wanted
            if not ready and time.monotonic() - began > _SLOW_SECONDS:
                watchdog.suspect()
                watchdog.raise_if_silent()
            wanted = exchange.send(ready)
    except StopIteration as finished:
        return finished.value
