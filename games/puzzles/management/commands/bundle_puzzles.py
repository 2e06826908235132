from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.puzzles.bundle import bundle_path, bundle_text
from games.puzzles.shipped import shipped


class Command(BaseCommand):
    help = "Write the shipped puzzles, without their solutions, for visitors and offline play."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        path = bundle_path()
        try:
            path.write_text(bundle_text(), encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(shipped()):,} puzzles to {path}.")
