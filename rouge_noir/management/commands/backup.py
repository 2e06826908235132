import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from rouge_noir.hosting import backups, rotation, upgrades


def _place(typed: str) -> Path | None:
    """None stands for the site's own folder, which may not be there yet."""
    path = Path(typed)
    if path.absolute() == settings.BACKUP_DIR:
        return None
    if typed.endswith(("/", os.sep)) and not path.is_dir():
        raise ArgumentTypeError(f"there is no folder {typed}")
    return path


class Command(BaseCommand):
    help = "Write a snapshot of the whole database to a new file, while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "a new file, or a folder; by default a dated file in the data folder's backups/"
        parser.add_argument("file", type=_place, nargs="?", help=where)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file and file.is_dir():
            file = rotation.dated_path(file, rotation.Kind.MANUAL)
        if file and file.exists():
            raise CommandError(f"{file} exists already. Name a new file, or only its folder.")
        # It never migrates, which would change the very data that a backup should keep.
        if not upgrades.applied_migrations():
            raise CommandError("The database is empty. Check ROUGE_NOIR_DATA_DIR and DATABASE_URL.")
        try:
            if file:
                backups.back_up(file)
            else:
                file = backups.save(rotation.Kind.MANUAL)
        except OSError as error:
            target = file or f"to {settings.BACKUP_DIR}"
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        counts = backups.counts()
        self.stdout.write(f"Saved {file}. {counts} Keep it private: it holds players' data.")
