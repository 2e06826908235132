"""Checkpoints: copying SQLite's write-ahead log into the database file.

Before 3.51.3, a checkpoint can corrupt the database if another connection restarts the log just as
it begins (the WAL-reset bug, sqlite.org/wal.html). So a second connection keeps a transaction open
around each one. SQLite's locks then rule the bug out, however many processes write or checkpoint:

- If that transaction began with pages still to copy, it holds the log, which cannot be restarted.
- If it began with none, it holds the database file, and no checkpoint can copy anything.

Automatic checkpoints have no such guard, so the settings turn them off. The one that SQLite makes
on closing is safe, as it runs only once the connection has the database to itself.
"""

import contextlib
import sqlite3
from pathlib import Path

from django.db import connection

_LONG_LOG_PAGES = 10_000
_LOCK_WAIT_SECONDS = 1
_last_seen = (0, 0)


def log_has_changed() -> bool:
    """Since the last call."""
    global _last_seen
    if connection.vendor != "sqlite":
        return False
    try:
        log = Path(f"{connection.settings_dict['NAME']}-wal").stat()
    except OSError:
        return True
    before, _last_seen = _last_seen, (log.st_mtime_ns, log.st_size)
    return before != _last_seen


def checkpoint() -> None:
    """Writers wait only when the log has grown long, and then just for its last few pages."""
    if connection.vendor != "sqlite":
        return
    pages, copied = _copy_log("BEGIN DEFERRED")
    if pages > _LONG_LOG_PAGES and copied:
        # The log restarts only once all of it is copied, which steady writing never allows.
        _copy_log("BEGIN IMMEDIATE")


def _copy_log(begin: str) -> tuple[int, int]:
    """Returns the pages in the log, and how many of them are now in the database file."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        path = connection.settings_dict["NAME"]
        guard = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        with contextlib.closing(guard):
            try:
                guard.execute(begin)
                guard.execute("PRAGMA schema_version").fetchall()  # the first read takes the lock
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    return 0, 0
                raise
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            _, pages, copied = cursor.fetchone()
    return pages, copied
