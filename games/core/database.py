"""Queries from the event loop, and from threads that live long."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Channels runs every socket's queries on one thread, where one slow query delays everyone.
_threads = ThreadPoolExecutor(max_workers=3, thread_name_prefix="database")


async def in_database(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    def call() -> Result:
        with borrowed_connection():
            return function(*arguments)

    return await asyncio.get_running_loop().run_in_executor(_threads, call)


@contextlib.contextmanager
def borrowed_connection() -> Iterator[None]:
    """Return the connection to PostgreSQL's pool afterwards; keep SQLite's unless it failed."""
    try:
        yield
    except Error:
        drop_connection()
        raise
    finally:
        if connection.vendor != "sqlite":
            drop_connection()


def drop_connection() -> None:
    with contextlib.suppress(Error):
        connection.close()
