"""The data folder: telling the host which is in use, and the locks that processes take in it."""

import contextlib
import logging
import sqlite3
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

logger = logging.getLogger(__name__)

SERVING = "serving"
_PATIENCE_SECONDS = 3600


def tell_host(message: str) -> None:
    """On standard error, so that a script which reads a token gets only that."""
    if settings.LOG_FORMAT == "json":
        logger.info(message)
    else:
        sys.stderr.write(f"{message}\n")


@cache
def name_data_folder() -> None:
    """A command that is run without the service's variables would use another in silence."""
    database = str(settings.DATABASES["default"]["NAME"])
    is_inside = Path(database).parent == settings.DATA_DIR
    tell_host(
        f"Data folder: {settings.DATA_DIR}" + ("" if is_inside else f" (database: {database})")
    )


def database_files() -> list[Path]:
    """Those that exist of SQLite's database, its log and the log's index."""
    name = connection.settings_dict["NAME"]
    endings = ("", "-wal", "-shm") if connection.vendor == "sqlite" else ()
    return [path for ending in endings if (path := Path(f"{name}{ending}")).exists()]


class Locked(Exception):
    """Another process has the lock."""


@contextlib.contextmanager
def locked(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """An empty SQLite database serves as a file lock that works on every platform."""
    path = settings.DATA_DIR / "locks" / name
    with contextlib.ExitStack() as held:
        try:
            path.parent.mkdir(exist_ok=True)
            lock = sqlite3.connect(path, timeout=_PATIENCE_SECONDS * wait, check_same_thread=False)
            held.callback(lock.close)
            lock.execute("PRAGMA journal_mode=OFF")  # so that it needs no space on the disk
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("PRAGMA schema_version")  # the first read takes a shared lock
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise Locked(name) from None
            raise ImproperlyConfigured(f"Cannot write to {path.parent}: {error}") from None
        yield
