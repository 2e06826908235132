"""Backups. A backup is one SQLite file whatever the site runs on, so restoring also moves a site
between SQLite and PostgreSQL."""

import contextlib
import os
import sqlite3
import tempfile
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, transaction

from games.accounts.models import User
from games.core.text.progress import progress_bar
from games.play.models import Game
from rouge_noir.hosting import rotation, upgrades
from rouge_noir.hosting.copying import migrated_file, replace_all_rows

_EXPORT = "export"
_STEPS_BETWEEN_LOOKS = 100_000
# The rest of a session can hold a password reset's token, or a whole request with its cookies.
_KEEP_ONLY_SIGN_INS = """
    UPDATE django_session SET session_data = (
        SELECT json_group_object(key, value) FROM json_each(session_data)
        WHERE key GLOB '_auth_user_*' OR key IN ('_session_expiry', 'user_agent', 'began_by')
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
            discard_unused_secret_deals(copy)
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
    with migrated_file(path, _EXPORT), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        replace_all_rows("Reading", source=DEFAULT_DB_ALIAS, target=_EXPORT)


def _remove_ways_in(copy: sqlite3.Connection) -> None:
    """A database that is about to be upgraded may still have its cookies in the clear."""
    migration = import_module("games.accounts.migrations.0008_hash_session_keys")
    copy.execute("BEGIN")
    copy.executemany(
        "UPDATE django_session SET session_key = ?, session_data = ? WHERE session_key = ?",
        migration.converted_sessions(copy.cursor()),
    )
    copy.execute(_KEEP_ONLY_SIGN_INS)
    # A link that has been used since would work again after a restore.
    if copy.execute("PRAGMA table_info(accounts_signinlink)").fetchall():
        copy.execute("DELETE FROM accounts_signinlink")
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


def discard_unused_secret_deals(copy: sqlite3.Connection) -> None:
    """The site may play and publish any of them before the backup is restored.

    It is done as a backup is made, since an earlier release may be the one that restores it, and
    again in a restore, since an earlier release may have made it.
    """
    if "in_pool" in [name for _, name, *_ in copy.execute("PRAGMA table_info(play_deal)")]:
        copy.executescript(_DISCARD_UNUSED_SECRET_DEALS)
