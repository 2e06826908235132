"""Backups. A backup is one SQLite file whatever the site runs on, so restoring also moves a site
between SQLite and PostgreSQL."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from games.accounts.models import User
from games.core.progress import progress_bar
from games.play.models import Game
from rouge_noir.hosting import rotation, upgrades

_FILE, _EXPORT = "backup", "export"
_VALUES_PER_INSERT = 20_000
_STEPS_BETWEEN_LOOKS = 100_000
# The rest of a session can hold a password reset's token, or a whole request with its cookies.
_KEEP_ONLY_SIGN_INS = """
    UPDATE django_session SET session_data = (
        SELECT json_group_object(key, value) FROM json_each(session_data)
        WHERE key GLOB '_auth_user_*' OR key = '_session_expiry'
    )
"""
_DISCARD_UNUSED_SECRET_DEALS = """
    UPDATE play_deal SET in_pool = TRUE WHERE id IN (SELECT deal_id FROM daily_reserveddeal);
    DELETE FROM daily_reserveddeal;
    DELETE FROM play_deal WHERE in_pool AND seed != '';
"""


def save(kind: rotation.Kind) -> Path:
    """Add a backup to the data folder."""
    with rotation.next_backup(kind) as path:
        back_up(path)
    return path


def not_saved(error: OSError) -> CommandError:
    return CommandError(
        f"Nothing was changed, as no backup can be saved first in {settings.BACKUP_DIR}: "
        f"{error.strerror}. To go on without one, set ROUGE_NOIR_DAILY_BACKUPS=0."
    )


def counts() -> str:
    """For a host to compare after a backup and after its restore."""
    return f"Accounts: {User.objects.count():,}. Games: {Game.objects.count():,}."


def back_up(path: Path) -> None:
    """A snapshot of one moment, which holds up no writer. It appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=rotation.DRAFT_PREFIX) as scratch:
        snapshot, draft = Path(scratch, "snapshot"), Path(scratch, "draft")
        if connection.vendor != "sqlite":
            _export_rows(snapshot)
        copy = sqlite3.connect(snapshot, isolation_level=None)
        with connection.wrap_database_errors, contextlib.closing(copy):
            copy.execute("PRAGMA synchronous=OFF")
            if connection.vendor == "sqlite":
                connection.ensure_connection()
                connection.connection.backup(copy)
            _remove_ways_in(copy)
            _discard_unused_secret_deals(copy)
            _vacuum_into(copy, draft)
        draft.chmod(0o600)
        # Older backups are about to be deleted, so this one must outlast a power cut.
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _export_rows(path: Path) -> None:
    if upgrades.applied_migrations() != upgrades.known_migrations():
        raise CommandError(
            "The database belongs to another release. Back it up with that one, or with pg_dump."
        )
    with _migrated(path, _EXPORT), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _replace_all_rows("Reading", source=DEFAULT_DB_ALIAS, target=_EXPORT)


def _remove_ways_in(copy: sqlite3.Connection) -> None:
    """A database that is about to be upgraded may still have its cookies in the clear."""
    migration = import_module("games.accounts.migrations.0008_hash_session_keys")
    copy.execute("BEGIN")
    copy.executemany(
        "UPDATE django_session SET session_key = ?, session_data = ? WHERE session_key = ?",
        migration.converted_sessions(copy.cursor()),
    )
    copy.execute(_KEEP_ONLY_SIGN_INS)
    copy.execute("COMMIT")


def _vacuum_into(copy: sqlite3.Connection, path: Path) -> None:
    """This reads every row, so it fails on a damaged database, and copies no deleted bytes."""
    size = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
    [total] = copy.execute(f"{size} pragma_freelist_count, pragma_page_size").fetchone()
    path.touch()
    with progress_bar("Backing up", total, "B") as bar:

        def follow() -> None:
            bar.update(path.stat().st_size - bar.n)

        copy.set_progress_handler(follow, _STEPS_BETWEEN_LOOKS)
        copy.execute("VACUUM INTO ?", [str(path)])


@contextlib.contextmanager
def unpacked(path: Path) -> Iterator[None]:
    """Opens a checked and migrated copy of a backup, for `keep_sessions` and `restore`."""
    for left_by_a_kill in settings.DATA_DIR.glob(".restore-*"):
        shutil.rmtree(left_by_a_kill)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        copy = Path(scratch, "copy")
        _copy_checked(path, copy)
        with _migrated(copy, _FILE):
            _discard_unused_secret_deals(connections[_FILE].connection)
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


def _discard_unused_secret_deals(copy: sqlite3.Connection) -> None:
    """The site may play and publish any of them before the backup is restored.

    It is done as a backup is made, since an earlier release may be the one that restores it, and
    again in a restore, since an earlier release may have made it.
    """
    if "in_pool" in [name for _, name, *_ in copy.execute("PRAGMA table_info(play_deal)")]:
        copy.executescript(_DISCARD_UNUSED_SECRET_DEALS)


def keep_sessions() -> None:
    """Those begun since the backup. Each works only if the backup has its account and password."""
    Session.objects.using(_FILE).bulk_create(Session.objects.all(), ignore_conflicts=True)


def restore() -> None:
    """In one transaction. On SQLite it replaces the tables too, so it can undo an upgrade."""
    if connection.vendor != "sqlite":
        _replace_all_rows("Restoring", source=_FILE, target=DEFAULT_DB_ALIAS)
        return
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connections[_FILE].connection.backup(connection.connection)


@contextlib.contextmanager
def _migrated(path: Path, alias: str) -> Iterator[None]:
    """Opens a SQLite file under an alias, with this release's tables."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    with_defaults = connections.configure_settings({DEFAULT_DB_ALIAS: config})
    connections.settings[alias] = with_defaults[DEFAULT_DB_ALIAS]
    live = connections[DEFAULT_DB_ALIAS]
    try:
        # A released migration names no database, and would change the site's own instead.
        connections[DEFAULT_DB_ALIAS] = connections[alias]
        try:
            call_command("migrate", database=alias, verbosity=0)
        finally:
            connections[DEFAULT_DB_ALIAS] = live
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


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
