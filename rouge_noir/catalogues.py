"""Compiles the .po files in frontend/locale: to .mo files for Django, and to tables for scripts."""

import gettext
import json
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_language, to_locale

from games.core.text.words import locale_of

_SAMPLE_COUNTS = (*range(200), 10**6)


def read(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file, abort_invalid=True)


def read_all() -> dict[str, Catalog]:
    paths = sorted(settings.FRONTEND_DIR.glob("locale/*.po"))
    return {to_language(path.stem): read(path) for path in paths}


def write_for_django(language: str, catalogue: Catalog, directory: Path) -> None:
    folder = directory / to_locale(language) / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)


def table_for_scripts(language: str, catalogue: Catalog) -> dict[str, object]:
    """Gives the translations in the form that js/words/i18n.js reads."""
    # gettext numbers its plural forms, and `Intl.PluralRules` names them.
    name_of, index_of = locale_of(language).plural_form, gettext.c2py(catalogue.plural_expr)
    plurals = {"other": -1} | {name_of(count): index_of(count) for count in _SAMPLE_COUNTS}
    table: dict[str, object] = {}
    for message in catalogue:
        if message.id and message.string and all(message.string) and not message.fuzzy:
            context = f"{message.context}\x04" if message.context else ""
            if isinstance(message.id, str):
                table[context + message.id] = message.string
            else:
                forms = {name: message.string[index] for name, index in plurals.items()}
                table[context + message.id[0]] = forms
    return table


def used_by(bundle: str, table: dict[str, object]) -> dict[str, object]:
    """Keeps the messages that the bundle quotes, so that a page loads only those that it needs."""

    def is_quoted(english: str) -> bool:
        return english in bundle and any(quote + english + quote in bundle for quote in "\"'`")

    return {key: text for key, text in table.items() if is_quoted(key.rpartition("\x04")[2])}


def as_script(table: dict[str, object]) -> str:
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    return f"Object.assign(globalThis.translations??={{}},{text});" if table else ""
