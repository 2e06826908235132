"""Which release a database belongs to, and migrating it so that nothing can be lost."""

import contextlib
import shlex
import shutil
import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from rouge_noir.hosting import rotation
from rouge_noir.hosting.data_folder import locked
from rouge_noir.version import version

Migrations = set[tuple[str, str]]

APPLIED = "SELECT app, name FROM django_migrations"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_ADVISORY_LOCK = 0x526F7567
_NEARLY_FULL_BYTES = 1024 * 1024


@cache
def known_migrations() -> Migrations:
    return set(MigrationLoader(None).disk_migrations)


def applied_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def migrations_in(backup: Path) -> Migrations:
    """Empty for a file that is not a site's database."""
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(backup)) as file:
        return set(file.execute(APPLIED))
    return set()


def is_newer(applied: Migrations) -> bool:
    return not applied <= known_migrations()


def is_damage(error: DatabaseError) -> bool:
    return getattr(error.__cause__, "sqlite_errorname", "").startswith(_DAMAGE)


def how_to_restore() -> str:
    """Names the latest backup that this release can open."""
    for backup in rotation.current_backups():
        if (found := migrations_in(backup.path)) and not is_newer(found):
            return (
                f"To go back to {backup.made_at:%Y-%m-%d %H:%M} UTC, run: "
                f"rouge-noir restore --replace {shlex.quote(str(backup.path))}"
            )
    return f"To go back, restore a backup of your own: {settings.BACKUP_DIR} has none that fits."


def newer_release_error() -> CommandError:
    first = "" if connection.vendor == "sqlite" else "Restoring needs a new, empty database. "
    return CommandError(
        f"The database belongs to a newer release than this one, {version()}. "
        f"Install that release again, or go back to a backup. {first}{how_to_restore()}"
    )


@contextlib.contextmanager
def all_or_nothing() -> Iterator[None]:
    """Django commits each migration by itself, and records some only afterwards. An upgrade that
    was killed would then leave a database that neither release could use."""
    # SQLite cannot turn its checks off inside a transaction. Each migration ends with its own.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


@contextlib.contextmanager
def one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with _naming_a_full_disk(), locked("migrating"):
            yield
        return
    with connection.wrap_database_errors:
        # Outside the pool, which would answer a wrong password with only a timeout.
        holder = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
        with contextlib.closing(holder):
            holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield


@contextlib.contextmanager
def _naming_a_full_disk() -> Iterator[None]:
    """SQLite often calls it a "disk I/O error"."""
    try:
        with connection.wrap_database_errors:
            yield
    except OperationalError as error:
        folder = Path(connection.settings_dict["NAME"]).parent
        if folder.is_dir() and shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES:
            raise OperationalError(f"the disk that holds {folder} is full.") from error
        raise
