"""Restoring a backup. A copy is checked and migrated before the site's database is touched."""

import contextlib
import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone

from games.accounts.models import User
from rouge_noir.hosting import backups, rotation, upgrades
from rouge_noir.hosting.backups import discard_unused_secret_deals
from rouge_noir.hosting.copying import migrated_file, replace_all_rows
from rouge_noir.hosting.data_folder import SERVING, Locked, database_files, locked, tell_host

_FILE = "backup"


class Command(BaseCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="back up what it has now, and then discard that"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with locked(SERVING, wait=False), _unpacked(file):
                try:
                    _save_what_is_there(replace)
                except DatabaseError as error:
                    if not (replace and upgrades.is_damage(error)):
                        raise
                    _set_damaged_files_aside()
                _restore()
        except Locked:
            raise CommandError("The site is running. Stop it and its workers first.") from None
        except OSError as error:
            raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}. {backups.counts()}")


def _save_what_is_there(replace: bool) -> None:
    is_newer = connection.vendor == "sqlite" and upgrades.is_newer(upgrades.applied_migrations())
    if not is_newer:
        call_command("migrate", verbosity=0, restoring=True)
        if not User.objects.exists():
            return
    if not replace:
        raise CommandError("The database has accounts. Add --replace to discard them all.")
    if settings.DAILY_BACKUPS:
        try:
            tell_host(f"What was there is saved as {backups.save(rotation.Kind.RESTORE)}")
        except OSError as error:
            raise backups.not_saved(error) from None
    if not is_newer:
        _keep_sessions()


def _set_damaged_files_aside() -> None:
    """No backup can be made of them, but an expert may still get something out."""
    connection.close()
    for path in database_files():
        aside = path.rename(path.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M}-{path.name}"))
        tell_host(f"The database was damaged. {path.name} is now {aside}")
    Path(connection.settings_dict["NAME"]).touch(0o600)


@contextlib.contextmanager
def _unpacked(path: Path) -> Iterator[None]:
    """Opens a checked and migrated copy of a backup, before the site's database is touched."""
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


def _keep_sessions() -> None:
    """Those begun since the backup. Each works only if the backup has its account and password."""
    Session.objects.using(_FILE).bulk_create(Session.objects.all(), ignore_conflicts=True)


def _restore() -> None:
    """In one transaction. On SQLite it replaces the tables too, so it can undo an upgrade."""
    if connection.vendor != "sqlite":
        replace_all_rows("Restoring", source=_FILE, target=DEFAULT_DB_ALIAS)
        return
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connections[_FILE].connection.backup(connection.connection)
