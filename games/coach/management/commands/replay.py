import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from games.engine.cards import DECK_SIZE
from games.engine.records import BadRecord, read_record


class Command(BaseCommand):
    help = "Check a game record. Print its result, or the first bad move and why (exit status 1)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            record = read_record(_read(file), max_bytes=settings.RECORD_BYTES)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        except BadRecord as error:
            raise CommandError(str(error)) from None
        end, count = record.final_position(), len(record.moves)
        deal = f"Deal {record.number}" if record.number else "A sealed deal"
        aids = f" Aids: {', '.join(record.aids)}." if record.aids else ""
        result = f"{'won' if end.is_won else 'not won'} after {count} move{pluralize(count)}"
        self.stdout.write(
            f"{deal}, {record.rules.name}: {result}, "
            f"with {end.cards_home} of {DECK_SIZE} cards home.{aids}"
        )


def _read(file: str) -> bytes:
    """One byte past the limit is enough to refuse a file of any size."""
    if file == "-":
        return sys.stdin.buffer.read(settings.RECORD_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(settings.RECORD_BYTES + 1)
