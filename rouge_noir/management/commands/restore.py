from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.utils import timezone

from games.accounts.models import User
from rouge_noir.hosting import backups, restoring, rotation, upgrades
from rouge_noir.hosting.data_folder import SERVING, Locked, database_files, locked, tell_host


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
            with locked(SERVING, wait=False), restoring.unpacked(file):
                try:
                    _save_what_is_there(replace)
                except DatabaseError as error:
                    if not (replace and upgrades.is_damage(error)):
                        raise
                    _set_damaged_files_aside()
                restoring.restore()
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
        restoring.keep_sessions()


def _set_damaged_files_aside() -> None:
    """No backup can be made of them, but an expert may still get something out."""
    connection.close()
    for path in database_files():
        aside = path.rename(path.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M}-{path.name}"))
        tell_host(f"The database was damaged. {path.name} is now {aside}")
    Path(connection.settings_dict["NAME"]).touch(0o600)
