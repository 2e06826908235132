"""From each .po file: the .mo file that Django reads, and that language's copy of the modules.

A copy starts with the translations of its own messages. So a page loads just those that it needs,
with no further request, and a module that is imported later brings its own.
"""

import gettext
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.conf import settings
from django.utils.translation import to_language, to_locale

from games.core.text.languages import PSEUDO
from games.core.text.words import locale_of
from rouge_noir.catalogues import files, scripts
from rouge_noir.catalogues.pseudo import pseudo_catalogue

_SAMPLE_COUNTS = (*range(200), 10**6)


def read_all() -> dict[str, Catalog]:
    catalogues = {to_language(path.stem): files.read(path) for path in files.paths()}
    return catalogues | {PSEUDO: pseudo_catalogue(next(iter(catalogues.values())))}


def write_for_django(catalogues: dict[str, Catalog], directory: Path) -> None:
    for language, catalogue in catalogues.items():
        folder = directory / to_locale(language) / "LC_MESSAGES"
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "django.mo").open("wb") as file:
            write_mo(file, catalogue)


def translated_modules(language: str, catalogue: Catalog, root: Path) -> Iterator[tuple[Path, str]]:
    """Each module under `root` that has something to translate, and its source in `language`."""
    categories = _plural_categories(language, catalogue)
    for path in root.rglob("*.js"):
        source = path.read_text(encoding="utf-8")
        if table := _translations(source, catalogue, categories):
            text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
            # On the first line, so that an error's line number is the same in every language.
            yield path, f"Object.assign(globalThis.translations??={{}},{text});{source}"


def in_language(name: str, language: str) -> str:
    """The static file js/a.js is js-fr/a.js in French."""
    return name if language == settings.LANGUAGE_CODE else re.sub(r"^js\b", f"js-{language}", name)


def original(name: str) -> str:
    return re.sub(r"^js-[\w-]+/", "js/", name)


def _plural_categories(language: str, catalogue: Catalog) -> dict[str, int]:
    """gettext numbers its plural forms, and `Intl.PluralRules` names them."""
    name_of, index_of = locale_of(language).plural_form, gettext.c2py(catalogue.plural_expr)
    return {"other": catalogue.num_plurals - 1} | {name_of(n): index_of(n) for n in _SAMPLE_COUNTS}


def _translations(source: str, catalogue: Catalog, categories: dict[str, int]) -> dict[str, object]:
    table: dict[str, object] = {}
    for found in scripts.messages_in(source):
        message = catalogue.get(found.id, found.context)
        if message is None or message.fuzzy or not all(texts := files.forms(message.string)):
            continue
        context, english = files.key(message)
        table[f"{context}\x04{english}" if context else english] = (
            {name: texts[index] for name, index in categories.items()}
            if message.pluralizable
            else texts[0]
        )
    return table
