"""The folder of backups: how they are named, how many are kept, and when there is room for one."""

import contextlib
import errno
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from rouge_noir.hosting.data_folder import database_files, locked

DRAFT_PREFIX = ".backup-"
SPARE_BYTES = 100 * 1000**2
"""A backup always leaves this much free, and as much again as the database takes."""
_STAMP = "%Y-%m-%d-%H%M%S"
_KEPT = 3


class Kind(StrEnum):
    """Each is rotated apart, so that no run of one kind can push out another."""

    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    MANUAL = "manual"


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    kind: Kind
    path: Path
    size: int


def saved_backups(kind: Kind | None = None) -> list[Backup]:
    """The latest first. A file with a name of the host's choosing is never among them."""
    found = []
    for each in [kind] if kind else Kind:
        for path in settings.BACKUP_DIR.glob(f"*-{each}.sqlite3"):
            with contextlib.suppress(ValueError, FileNotFoundError):
                made_at = datetime.strptime(path.name, f"{_STAMP}-{each}.sqlite3")  # noqa: DTZ007
                found.append(Backup(made_at.replace(tzinfo=UTC), each, path, path.stat().st_size))
    return sorted(found, reverse=True)


def current_backups() -> list[Backup]:
    """Without those that hold what a restore has discarded."""
    return [backup for backup in saved_backups() if backup.kind != Kind.RESTORE]


def is_automatic() -> bool:
    return connection.vendor == "sqlite" and settings.DAILY_BACKUPS > 0


def has_one_within(age: timedelta, kind: Kind | None = None) -> bool:
    """One from a clock that ran fast does not count."""
    now = timezone.now()
    return any(now - age < each.made_at <= now for each in saved_backups(kind))


def dated_path(folder: Path, kind: Kind) -> Path:
    while (path := folder / f"{timezone.now():{_STAMP}}-{kind}.sqlite3").exists():
        time.sleep(0.2)
    return path


def database_bytes() -> int:
    if connection.vendor == "sqlite":
        return sum(path.stat().st_size for path in database_files())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def bytes_lacking() -> int:
    """For another backup, which takes twice its size while it is written."""
    folder = settings.BACKUP_DIR if settings.BACKUP_DIR.is_dir() else settings.DATA_DIR
    return max(0, 2 * database_bytes() + SPARE_BYTES - shutil.disk_usage(folder).free)


@contextlib.contextmanager
def next_backup(kind: Kind) -> Iterator[Path]:
    """Gives the path to write. The oldest of its kind goes only once that has worked."""
    with locked("backups"):
        try:
            settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
        except FileExistsError:
            raise OSError(errno.ENOTDIR, "It is a file, or a link that leads nowhere") from None
        _make_room()
        surplus = _surplus(kind)
        yield dated_path(settings.BACKUP_DIR, kind)
        for backup in surplus:
            backup.path.unlink(missing_ok=True)


def _surplus(kind: Kind) -> list[Backup]:
    """Those that one more would push out."""
    saved = saved_backups(kind)
    this_week = [each for each in saved if each.made_at > timezone.now() - timedelta(weeks=1)]
    if kind == Kind.RESTORE and this_week:
        # A host who tries one backup after another must keep the site that they began with.
        saved.sort(key=lambda each: each != this_week[-1])
    kept = settings.DAILY_BACKUPS if kind == Kind.DAILY else _KEPT
    return saved[kept - 1 :]


def _make_room() -> None:
    """Deletes drafts that a kill left behind and, if that would do, the oldest daily backups."""
    for draft in settings.BACKUP_DIR.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)
    lacking, spare = bytes_lacking(), saved_backups(Kind.DAILY)[1:]
    if lacking > sum(backup.size for backup in spare):
        raise OSError(errno.ENOSPC, "Too little room is left on the disk")
    while lacking > 0:
        oldest = spare.pop()
        oldest.path.unlink(missing_ok=True)
        lacking -= oldest.size
