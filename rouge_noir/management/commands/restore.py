from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.accounts.models import User
from games.core.schema import ensure_migrated
from rouge_noir.backups import counts, restore


class Command(BaseCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard the accounts and games that it has now"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        ensure_migrated()
        if User.objects.exists() and not replace:
            raise CommandError("The database has accounts. Add --replace to discard them all.")
        try:
            restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}. {counts()}")
