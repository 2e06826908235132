"""Restoring a backup. A copy is checked and migrated before the site's database is touched."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from rouge_noir.hosting import upgrades
from rouge_noir.hosting.backups import discard_unused_secret_deals
from rouge_noir.hosting.copying import migrated_file, replace_all_rows

_FILE = "backup"


@contextlib.contextmanager
def unpacked(path: Path) -> Iterator[None]:
    """Opens a checked and migrated copy of a backup, for `keep_sessions` and `restore`."""
    for left_by_a_kill in settings.DATA_DIR.glob(".restore-*"):
        shutil.rmtree(left_by_a_kill)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        copy = Path(scratch, "copy")
        _copy_checked(path, copy)
        with migrated_file(copy, _FILE):
            discard_unused_secret_deals(connections[_FILE].connection)
            yield


def _copy_checked(path: Path, copy: Path) -> None:
    try:
        shutil.copyfile(path, copy)
        # A site's own database file keeps its newest moves in this second file.
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with contextlib.closing(sqlite3.connect(copy)) as database:
            [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{path} is damaged, or is not a backup: {verdict}.")
    if ("play", "0001_initial") not in (applied := upgrades.migrations_in(copy)):
        raise CommandError(f"{path} is not a backup of Rouge et Noir.")
    if upgrades.is_newer(applied):
        raise CommandError(f"{path} was made by a newer release. Upgrade first.")


def keep_sessions() -> None:
    """Those begun since the backup. Each works only if the backup has its account and password."""
    Session.objects.using(_FILE).bulk_create(Session.objects.all(), ignore_conflicts=True)


def restore() -> None:
    """In one transaction. On SQLite it replaces the tables too, so it can undo an upgrade."""
    if connection.vendor != "sqlite":
        replace_all_rows("Restoring", source=_FILE, target=DEFAULT_DB_ALIAS)
        return
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connections[_FILE].connection.backup(connection.connection)
