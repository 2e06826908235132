"""Commits the actions that are waiting together: one sync of the disk serves them all."""

import asyncio
import contextlib
import logging
import queue
import threading
import time
from collections.abc import Iterator

from django.db import IntegrityError, InterfaceError, OperationalError, connection

from games.core import metrics
from games.core.db.queries import ROWS_AT_ONCE, drop_connection
from games.play.log import Row, insert

logger = logging.getLogger(__name__)

_GAP_SECONDS = 0.003
_Waiting = tuple[Row, asyncio.Future[None]]


class Writer:
    """A thread with a connection of its own, so that no other query delays a move."""

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[_Waiting] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._failing = False
        self._turn = threading.RLock()

    def commit(self, row: Row) -> asyncio.Future[None]:
        """Done once the row is durable. Fails with IntegrityError if its `seq` is taken."""
        if self._thread.ident is None:
            self._thread.start()
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.put((row, done))
        return done

    def in_turn(self) -> contextlib.AbstractContextManager[object]:
        """Around a transaction that a crowd makes, so that moves go on the moment it ends.

        SQLite keeps no queue for its one lock: a writer that finds it taken sleeps, and may lose
        it again and again.
        """
        return self._turn if _must_queue() else contextlib.nullcontext()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Around each short transaction of a long job, so that moves get their turn between two."""
        with self.in_turn():
            yield
        if _must_queue():
            time.sleep(_GAP_SECONDS)

    def _run(self) -> None:
        while True:
            batch = [self._waiting.get()]
            with self._turn:
                while len(batch) < ROWS_AT_ONCE and not self._waiting.empty():
                    batch.append(self._waiting.get())
                # In the order in which a round's games are closed, or the two could deadlock.
                batch.sort(key=lambda waiting: waiting[0][0])
                failures = self._write([row for row, _ in batch])
            batch[0][1].get_loop().call_soon_threadsafe(_settle, batch, failures)

    def _write(self, rows: list[Row]) -> list[Exception | None]:
        try:
            _insert_reconnecting(rows)
        except IntegrityError as conflict:
            # One taken seq fails the whole statement; the other rows deserve their turn.
            return [conflict] if len(rows) == 1 else [self._write([row])[0] for row in rows]
        except Exception as error:
            if not self._failing:
                logger.error("Moves are refused, as the database cannot be written: %s", error)
            self._failing = True
            drop_connection()
            return [error] * len(rows)
        if self._failing:
            logger.info("The database can be written again.")
        self._failing = False
        metrics.COMMITS.inc()
        return [None] * len(rows)


def _must_queue() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def _insert_reconnecting(rows: list[Row]) -> None:
    """A connection that PostgreSQL closed while we were idle shows it only when used."""
    was_idle = connection.connection is not None and connection.vendor != "sqlite"
    try:
        insert(rows)
    except (OperationalError, InterfaceError):
        if not was_idle:
            raise
        drop_connection()
        insert(rows)


def _settle(batch: list[_Waiting], failures: list[Exception | None]) -> None:
    for (_, done), failure in zip(batch, failures, strict=True):
        if done.cancelled():
            continue
        if failure is None:
            done.set_result(None)
        else:
            done.set_exception(failure)


writer = Writer()
