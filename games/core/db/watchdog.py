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
from psycopg import pq
from psycopg.conninfo import make_conninfo

_PAUSE_SECONDS = 0.5
_SILENT_SECONDS = 2
_POOL_SECONDS_WHILE_DOWN = 0.05

_in_use: WeakSet[psycopg.Connection[Any]] = WeakSet()
_changing = threading.Lock()


def start() -> None:
    """Only a web process calls it, as a migration or a restore had better be patient."""
    connection_created.connect(_note_taken)
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _note_taken(connection: Any, **_: Any) -> None:
    """A new connection ends an outage at once, or pages would fail though /healthz passes."""
    if connection.pool and connection.connection not in _in_use:
        _note(connection.connection)
        connection.pool.timeout = connection.settings_dict["OPTIONS"]["pool"]["timeout"]


def _note(connection: psycopg.Connection[Any]) -> None:
    with _changing:
        _in_use.add(connection)


def _watch() -> None:
    database: Any = connections[DEFAULT_DB_ALIAS]
    pool, usual_seconds = database.pool, database.pool.timeout
    own = {"connect_timeout": _SILENT_SECONDS, "application_name": "watchdog", "autocommit": True}
    parameters = database.get_connection_params() | own
    while True:
        try:
            probe = psycopg.connect(**parameters)
        except psycopg.errors.ConnectionTimeout:
            _break_connections(pool)
        except psycopg.Error:
            # A refusal proves no outage: the server may only have no connection to spare.
            if not _is_up(parameters):
                _start_afresh(pool)
            elif pool.get_stats()["pool_available"]:
                pool.timeout = usual_seconds
        else:
            _note(probe)
            with contextlib.suppress(psycopg.Error), probe:
                while True:
                    alarm = threading.Timer(_SILENT_SECONDS, _break_connections, [pool])
                    alarm.start()
                    try:
                        probe.execute("SELECT 1")
                    finally:
                        alarm.cancel()
                    pool.timeout = usual_seconds
                    time.sleep(_PAUSE_SECONDS)
            _start_afresh(pool)
        time.sleep(_PAUSE_SECONDS)


def _is_up(parameters: dict[str, Any]) -> bool:
    """Ask as pg_isready does, which needs no connection to spare."""
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    address = make_conninfo(**{name: parameters[name] for name in known & parameters.keys()})
    return pq.PGconn.ping(address.encode()) == pq.Ping.OK


def _start_afresh(pool: Any) -> None:
    """Hand nobody a dead connection, and keep nobody waiting long for a new one."""
    pool.timeout = _POOL_SECONDS_WHILE_DOWN
    pool.drain()


def _break_connections(pool: Any) -> None:
    """Give an OperationalError at once to every thread that is waiting for an answer."""
    _start_afresh(pool)  # first, as the writer asks for another at once
    with _changing:
        for connection in _in_use:
            with (
                contextlib.suppress(psycopg.Error, OSError),
                socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link,
            ):
                link.shutdown(socket.SHUT_RDWR)
