"""Backups. A backup is one SQLite file whatever the site runs on, so restoring also moves a site
between SQLite and PostgreSQL."""

import contextlib
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.accounts.models import User
from games.core.progress import progress_bar
from games.play.models import Game

_FILE = "backup"
_LOOK_SECONDS = 0.1
_VALUES_PER_INSERT = 20_000


def back_up(path: Path) -> None:
    """A snapshot of one moment, taken while the site runs. It appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "draft")
        if connection.vendor == "sqlite":
            _vacuum_into(draft)
        else:
            with _opened(draft):
                _migrate_file()
                with transaction.atomic(), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    _replace_all_rows("Backing up", source=DEFAULT_DB_ALIAS, target=_FILE)
        draft.chmod(0o600)
        draft.replace(path)


def restore(path: Path) -> None:
    """In one transaction. An earlier release's backup is migrated, in a copy, on the way."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        copy = Path(scratch, "copy")
        _copy_checked(path, copy)
        with _opened(copy):
            loader = MigrationLoader(connections[_FILE])
            applied = set(loader.applied_migrations)
            if ("play", "0001_initial") not in applied:
                raise CommandError(f"{path} is not a backup of Rouge et Noir.")
            if applied - set(loader.disk_migrations):
                raise CommandError(f"{path} was made by a newer release. Upgrade first.")
            _migrate_file()
            _replace_all_rows("Restoring", source=_FILE, target=DEFAULT_DB_ALIAS)


def counts() -> str:
    """For a host to compare after a backup and after its restore."""
    return f"Accounts: {User.objects.count():,}. Games: {Game.objects.count():,}."


def _vacuum_into(path: Path) -> None:
    with connection.cursor() as cursor:
        pages, free, page_size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        with progress_bar("Backing up", (pages - free) * page_size, "B") as bar:
            done = threading.Event()

            def follow() -> None:
                while not done.wait(_LOOK_SECONDS):
                    with contextlib.suppress(OSError):
                        bar.update(path.stat().st_size - bar.n)

            follower = threading.Thread(target=follow)
            follower.start()
            try:
                cursor.execute("VACUUM INTO %s", [str(path)])
            finally:
                done.set()
                follower.join()


def _copy_checked(path: Path, copy: Path) -> None:
    shutil.copyfile(path, copy)
    # A site's own database file keeps its newest moves in this second file.
    with contextlib.suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    try:
        with contextlib.closing(sqlite3.connect(copy)) as database:
            [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{path} is damaged, or is not a backup: {verdict}.")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[None]:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    with_defaults = connections.configure_settings({DEFAULT_DB_ALIAS: config})
    connections.settings[_FILE] = with_defaults[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _migrate_file() -> None:
    call_command("migrate", database=_FILE, interactive=False, verbosity=0)


def _replace_all_rows(doing: str, *, source: str, target: str) -> None:
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    operations = connections[target].ops
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), tables):
            cursor.execute(statement)
        total = sum(model._base_manager.using(source).count() for model in models)
        with progress_bar(doing, total, " rows") as bar:
            for model in models:
                _copy_rows(model, source, target, bar.update)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(
    model: type[Model], source: str, target: str, copied: Callable[[int], object]
) -> None:
    """Plain inserts, because `bulk_create` would overwrite the `auto_now_add` times."""
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {database.ops.quote_name(model._meta.db_table)} ({columns}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by()
    rows = stored.values_list(*(field.attname for field in fields)).iterator()
    with database.cursor() as cursor:
        while batch := list(islice(rows, _VALUES_PER_INSERT // len(fields))):
            values = [
                field.get_db_prep_save(value, database)
                for row in batch
                for field, value in zip(fields, row, strict=True)
            ]
            cursor.execute(insert + ", ".join([placeholders] * len(batch)), values)
            copied(len(batch))
