"""What `solve` and `autoplay` share: deal numbers in, a line per deal out."""

import json
import re
import shutil
import textwrap
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine import PROFILES, STANDARD, BadNotation, Position, parse_deal_number, rules_named
from games.engine.errors import quoted
from games.solver import warm_up

# The shell splits "Deal no. 12" into words; only the last is a number.
_LABEL_WORD = re.compile(r"(?:deal|game|number|no\.?|#):?|,", re.IGNORECASE)
# One number to PySolFC, but on a command line 1-100 and 1,2,3 are meant as several.
_SEVERAL = re.compile(r"\d{1,4}(?:-|\.\.)\d+|\d+(?:,\d+)*,(?:\d{1,2}|\d{4,})")


class DealCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("numbers", nargs="+", metavar="NUMBER", help="a deal number")
        parser.add_argument(
            "--rules", default=STANDARD.name, help=f"{' (the default) or '.join(PROFILES)}"
        )
        parser.add_argument("--json", action="store_true", help="print a JSON object per deal")

    def examine(self, position: Position, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """A sentence for people, and the fields for programs, `moves` among them."""
        raise NotImplementedError

    def handle(self, *args: Any, numbers: list[str], **options: Any) -> None:
        try:
            rules = rules_named(options["rules"])
            words = [word for word in numbers if not _LABEL_WORD.fullmatch(word)] or numbers
            deals = [_one_number(word.rstrip(",; ") or word) for word in words]
        except BadNotation as error:
            raise CommandError(str(error)) from None

        self._heading = "Starting"
        self.show_progress("the first run compiles the search, which takes a few seconds")
        warm_up()
        for count, deal in enumerate(deals, start=1):
            self._heading = f"Deal {deal} ({count} of {len(deals)})"
            self.show_progress("working")
            try:
                sentence, fields = self.examine(Position.deal(deal, rules), options)
            finally:
                self._write_status("")
            if options["json"]:
                self.stdout.write(json.dumps({"deal": str(deal), **fields}))
            else:
                moves = textwrap.wrap(" ".join(fields["moves"]), 78, break_on_hyphens=False)
                self.stdout.write("\n  ".join([f"Deal {deal}: {sentence}", *moves]))
            self.stdout.flush()

    def show_progress(self, text: str) -> None:
        self._write_status(f"{self._heading}: {text}")

    def _write_status(self, text: str) -> None:
        if self.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            self.stderr.write(f"\r{text:{width}.{width}}\r", style_func=str, ending="")
            self.stderr.flush()


def _one_number(word: str) -> int:
    if _SEVERAL.fullmatch(word):
        raise BadNotation(f"{quoted(word)} looks like several deals. Put a space between numbers.")
    return parse_deal_number(word)
