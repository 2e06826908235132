"""Run this as `python -m tools.messages`. docs/translating.md says when."""

import os
import sys
from typing import Any

import django
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import to_locale

from rouge_noir import catalogues
from tools.messages import checks, files
from tools.messages.extraction import extract_all
from tools.messages.pseudo import collect_with_pseudo_language
from tools.messages.scripts import NotLiteral


class Command(BaseCommand):
    help = "Brings the translations' .po files up to date with the source, and lists their faults."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--check", action="store_true", help="write nothing; fail on a fault")
        choice.add_argument("--add", metavar="LANGUAGE", help="start a new one, as in de or pt-BR")
        choice.add_argument("--pseudo", action="store_true", help="compile the pseudo-language")

    def handle(
        self, *args: Any, check: bool, add: str | None, pseudo: bool, **options: Any
    ) -> None:
        if pseudo:
            collect_with_pseudo_language()
            return
        try:
            template = extract_all()
        except NotLiteral as error:
            raise CommandError(error) from None
        if add:
            self._start(to_locale(add), template)
            return
        count = 0
        for path in files.paths():
            try:
                catalogue = catalogues.read(path)
            except (PoFileError, UnicodeDecodeError) as error:
                raise CommandError(f"{path.name} is not a .po file in UTF-8: {error}") from None
            if not check:
                files.update(catalogue, template)
                files.write(path, catalogue)
            for message, fault in checks.faults(catalogue, template):
                self.stdout.write(f"{path.name}: “{files.key(message)[1]}” {fault}.")
                count += 1
        if check and count:
            raise CommandError(f"Faults: {count}. docs/translating.md says how to mend them.")

    def _start(self, locale: str, template: Catalog) -> None:
        try:
            Locale.parse(locale)
        except (UnknownLocaleError, ValueError):
            raise CommandError(f"{locale} is not the code of a language.") from None
        path = files.LOCALE / f"{locale}.po"
        if path.exists():
            raise CommandError(f"{path} exists already.")
        catalogue = files.blank(locale)
        files.update(catalogue, template)
        files.write(path, catalogue)
        self.stdout.write(f"Translate the {len(catalogue)} messages in {path}.")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
    django.setup()
    Command().run_from_argv(["python -m", "tools.messages", *sys.argv[1:]])
