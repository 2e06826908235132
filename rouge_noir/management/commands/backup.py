from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games.core.schema import is_migrated
from rouge_noir.backups import back_up, counts


class Command(BaseCommand):
    help = "Write a snapshot of the whole database to a new file, while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Name a new file.")
        # Migrating here would change the very data that a backup before an upgrade should keep.
        if not is_migrated():
            raise CommandError(
                "The database is empty, or belongs to another release. Check DATABASE_URL and "
                f"ROUGE_NOIR_DATA_DIR ({settings.DATA_DIR}), or back up with that release."
            )
        try:
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {file}. {counts()} Keep it private: it holds secret deals.")
