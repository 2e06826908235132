"""Tells a PostgreSQL that has stopped answering from one that is only slow.

A time limit on every query would fail an honest one that waits for a lock, and a server that hangs
enforces none. So the limit is on one trivial query, which a thread repeats on its own connection.
"""

import contextlib
import socket
import threading
import time
from typing import Any
from weakref import WeakSet

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.signals import connection_created

_PAUSE_SECONDS = 0.5
_SILENT_SECONDS = 2
_POOL_SECONDS_WHILE_DOWN = 0.05

_in_use: WeakSet[psycopg.Connection[Any]] = WeakSet()
_changing = threading.Lock()


def start() -> None:
    """Only a web process calls it, as a migration or a restore had better be patient."""
    connection_created.connect(lambda connection, **_: _note(connection.connection), weak=False)
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _note(connection: psycopg.Connection[Any]) -> None:
    with _changing:
        _in_use.add(connection)


def _watch() -> None:
    database: Any = connections[DEFAULT_DB_ALIAS]
    pool, usual_seconds = database.pool, database.pool.timeout
    parameters = {**database.get_connection_params(), "connect_timeout": _SILENT_SECONDS}
    while True:
        with (
            contextlib.suppress(psycopg.Error),
            psycopg.connect(**parameters, autocommit=True) as probe,
        ):
            _note(probe)
            while True:
                alarm = threading.Timer(_SILENT_SECONDS, _break_connections, [pool])
                alarm.start()
                try:
                    probe.execute("SELECT 1")
                finally:
                    alarm.cancel()
                pool.timeout = usual_seconds
                time.sleep(_PAUSE_SECONDS)
        # Nobody should be handed a dead connection, or wait long for a new one.
        pool.timeout = _POOL_SECONDS_WHILE_DOWN
        pool.drain()
        time.sleep(_PAUSE_SECONDS)


def _break_connections(pool: Any) -> None:
    """Every thread that is waiting for an answer gets an OperationalError at once."""
    pool.timeout = _POOL_SECONDS_WHILE_DOWN  # first, as the writer asks for another at once
    with _changing:
        for connection in _in_use:
            with (
                contextlib.suppress(psycopg.Error, OSError),
                socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link,
            ):
                link.shutdown(socket.SHUT_RDWR)
