"""Queries from the event loop, and from threads that live long."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any, TypeVar, TypeVarTuple

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Channels runs every socket's queries on one thread, where one slow query delays everyone.
_threads = ThreadPoolExecutor(max_workers=3, thread_name_prefix="database")
_this_thread = threading.local()
_TRUST_SECONDS = 0.1
ROWS_AT_ONCE = 256


async def in_database(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    def call() -> Result:
        with borrowed_connection():
            return function(*arguments)

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


def lock_rows(rows: QuerySet[Any]) -> None:
    """Until the transaction ends. Everyone takes the oldest first, so that none can deadlock."""
    list(rows.select_for_update(no_key=True).order_by("created_at", "pk").values("pk"))


def stamp_rows(rows: QuerySet[Any], field: str) -> None:
    """Set a time to now. A row that is locked is being changed, and can wait for the next call."""
    now = timezone.now()  # before any wait for the database
    # Look first: on SQLite even an empty update takes the write lock from the players' moves.
    if rows.exists():
        with transaction.atomic():
            free = rows.select_for_update(no_key=True, skip_locked=True).values("pk")
            rows.filter(pk__in=free).update(**{field: now})


def fetch_all(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    """For the few queries that cannot afford the ORM. Times come back aware, as they do from it."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        rows = cursor.fetchall()
    return [
        tuple(each.replace(tzinfo=UTC) if isinstance(each, datetime) else each for each in row)
        for row in rows
    ]


def fetch_one(sql: str, *parameters: Any) -> tuple[Any, ...] | None:
    rows = fetch_all(sql, *parameters)
    return rows[0] if rows else None


def placeholders(values: Sized) -> str:
    """For a row, or for `IN`, which needs at least one."""
    return f"({', '.join(['%s'] * len(values))})"


def write_rows(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    """Runs a statement with many rows in place of its `{rows}`, in their order."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        values = ", ".join([placeholders(some[0])] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(statement.replace("{rows}", values), [v for row in some for v in row])


@contextlib.contextmanager
def borrowed_connection() -> Iterator[None]:
    """Keeps this thread's connection while it is busy, and gives it back after an error.

    After a pause, PostgreSQL may have restarted: then it takes another from the pool.
    """
    paused = time.monotonic() - getattr(_this_thread, "used_at", 0) > _TRUST_SECONDS
    if paused and connection.vendor != "sqlite":
        drop_connection()
    try:
        yield
    except Error:
        drop_connection()
        raise
    finally:
        _this_thread.used_at = time.monotonic()


def drop_connection() -> None:
    with contextlib.suppress(Error):
        connection.close()
