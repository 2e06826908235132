"""Bringing the database up to date, safely when several processes start together."""

import contextlib
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

_ADVISORY_LOCK = 0x526F7567
_NEARLY_FULL_BYTES = 1024 * 1024


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def ensure_migrated() -> None:
    with _naming_a_full_disk(), _one_process_at_a_time():
        if not is_migrated():
            call_command("migrate", interactive=False, verbosity=0)


@contextlib.contextmanager
def _naming_a_full_disk() -> Iterator[None]:
    """SQLite often calls it a "disk I/O error"."""
    try:
        with connection.wrap_database_errors:
            yield
    except OperationalError as error:
        if connection.vendor == "sqlite":
            folder = Path(connection.settings_dict["NAME"]).parent
            if folder.is_dir() and shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES:
                raise OperationalError(f"the disk that holds {folder} is full.") from error
        raise


@contextlib.contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # A second database serves as a file lock that works on every platform.
        lock = sqlite3.connect(settings.DATA_DIR / "migrate.lock", timeout=600)
        with contextlib.closing(lock):
            lock.execute("PRAGMA journal_mode=OFF")  # so that it needs no space on the disk
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    # Outside the pool, which would answer a wrong password with only a timeout.
    holder = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
    with contextlib.closing(holder):
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
